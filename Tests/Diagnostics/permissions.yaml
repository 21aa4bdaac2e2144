targets:
  parse:
    user: [Account]  # error: invalid-value
    permissions:
      default: autenticated  # error: invalid-value
      Note:
        reed: public  # error: unknown-key
        create: []  # error: invalid-value
        update: [owner: author]  # error: invalid-value
        delete: ["owner:", "role:A/B", "user:ada"]  # error: invalid-value  # error: invalid-value  # error: invalid-value
classes:
  Account: {}
  Note:
    relations: {author: Account}
