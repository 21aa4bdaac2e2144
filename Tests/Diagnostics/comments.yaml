enums:
  Colour:
    cases:
      red: #ff0000  # error: invalid-value
      green: a #b  # warning: cut-by-comment
      blue: # stands for its name
classes:
  Empty: #later
  Note:
    doc: #1 in sales  # error: invalid-value
    attributes: #the usual
      colour:
        type: String?
        default: #888888  # error: invalid-default
      palette:
        type: "[String: String?]"
        default:
          rule: ###--  # error: invalid-default
          none: # nil
      room:
        type: String
        default: Café #1  # warning: cut-by-comment
        storedAs: #room  # error: invalid-value
      quoted:
        type: String
        default: "#1" #fine
      spaced:
        type: String
        default: draft  #fine
      count:
        type: Int #fine
        default: 0 #fine
  Braces:
    attributes:
      tint: {type: String, default: #888  # error: invalid-default
        }
