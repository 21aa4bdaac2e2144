name: Syncing
# What a store that syncs can do. Each document is a version.
targets: {swiftdata: {cloudKit: true}}
classes:
  Feed: {relations: {posts: [Post]}}
  Post: {}
---
name: Syncing
targets: {swiftdata: {cloudKit: true}}
classes:
  Channel:
    renamedFrom: Feed
    attributes: {tags: {type: [String], default: [new]}, seen: {type: Date, default: now}}
    relations: {posts: {type: [Post], ordered: true}}
  Post: {relations: {feeds: [Channel]}}
---
name: Syncing
targets: {swiftdata: {cloudKit: true}}
classes:
  Channel:
    attributes: {tags: {type: [String], default: [new]}, seen: Date?}
    relations: {posts: {type: [Post], ordered: true}}
  Post: {}
