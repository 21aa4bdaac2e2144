enums:
  Zone:
    - GMT+1  # error: invalid-name
    - GMT-1  # error: invalid-name
    - GMT+2  # error: invalid-name
classes:
  Person:
    attributes:
      firstName: String
      first name: String  # error: invalid-name
      first-name: String  # error: invalid-name
