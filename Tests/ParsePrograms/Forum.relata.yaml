# Users, and each way to say who may do what.
name: Forum
targets:
  parse:
    user: Account
    permissions:
      default: authenticated
      Post: {read: public, write: ["owner:author", "role:Moderator"]}
      Remark: {read: public, write: "owner:author"}
      Attachment: {write: "owner:uploader"}
      Letter: {read: ["owner:sender", "owner:recipient"], write: "owner:sender"}
      Wiki: {create: "owner:founder", update: ["owner:founder", "owner:editors"], delete: "owner:founder"}
      Complaint: {read: "role:Moderator", write: primaryKey, create: authenticated}
      Invitation: {find: primaryKey, count: primaryKey}
rules: {missing-lock: off, cascade-to-shared: off}
classes:
  Account:
    attributes:
      email: {type: String?, unique: true}
      nickname: {type: String?, unique: true}
      karma: {type: Int, default: 1}
    relations:
      posts: {type: [Post], inverse: author, deleteRule: cascade}
      pinned: {type: Wiki?, inverse: none}
  Post:
    attributes:
      text: String
      likes: {type: Int, default: 0}
      rating: Double?
      tags: {type: [String], default: []}
      seen: {type: [Date], default: []}
      marks: {type: [Mark], default: []}
      place: GeoPoint?
    relations:
      author: Account
      remarks: {type: [Remark], inverse: post, deleteRule: cascade, ordered: true}
      attachment: {type: Attachment?, kind: one-to-one, deleteRule: cascade}
      wikis: {type: [Wiki], inverse: post, deleteRule: cascade}
  Remark:
    attributes: {text: String}
    relations: {author: Account?, post: Post}
  Attachment:
    relations: {uploader: Account?}
  Letter:
    attributes: {text: String}
    relations: {sender: Account?, recipient: Account?, quoted: {type: Letter?, inverse: none}, stamps: [Stamp]}
  Stamp: {}
  Wiki:
    attributes: {text: String}
    relations:
      founder: {type: Account?, inverse: none}
      editors: {type: [Account], ordered: true, inverse: none}
      post: Post?
  Complaint:
    attributes:
      number: {type: Int, unique: true}
    relations: {post: Post?}
  Invitation:
    attributes:
      seat: {type: Int, unique: true}
structs:
  Mark:
    attributes: {row: Int, column: Int}
