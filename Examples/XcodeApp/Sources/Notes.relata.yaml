name: Notes
classes:
  Note:
    attributes:
      text: String
