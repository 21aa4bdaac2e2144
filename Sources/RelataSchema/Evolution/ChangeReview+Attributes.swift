import RelataYAML

extension ChangeReview {
    /// Compares the attributes of a class, or the fields of a struct. Returns whether any values may become equal.
    @discardableResult
    mutating func compareAttributes(
        _ olds: [Attribute], of oldType: String, with news: [Attribute], of newType: String, at span: SourceSpan
    ) -> Bool {
        let touched = difference.touched(among: news)
        let added = touched.filter { difference.earlier($0) == nil && $0.filling == nil }
        let removed = difference.removed(among: olds).filter { !replaced.contains($0.identity) }
        for old in removed {
            let member = Drops.Member(name: old.name, olderType: oldType, newerType: newType)
            if drops.allows(member) {
                record(.lossy, "'\(newType).\(old.name)' is dropped, with its values")
                continue
            }
            let guess = likelyRename(of: old, among: added) { [difference] in
                difference.change(from: old.type.unwrapped, to: $0.type.unwrapped) != .incompatible
            }
            refuseLoss(
                "'\(newType).\(old.name)' is removed, with its values", of: old, guess: guess, at: span,
                advice: drops.advice(for: member), drop: drops.remedy(for: member))
        }
        for new in touched {
            if let change = difference.change(of: new) {
                review(change, as: Drops.Member(name: change.old.name, olderType: oldType, newerType: newType))
            } else if new.filling == nil {
                add(new, to: newType)
            }
        }
        return !removed.isEmpty || touched.contains { merging.contains($0.identity) }
    }

    mutating func compareStoredStructs() {
        // Comparing one struct can find more.
        var next = 0
        while next < storedStructs.count {
            let new = storedStructs[next]
            next += 1
            guard let old = difference.earlier(new) else { continue }
            compareNames(of: old, and: new, label: "struct '\(new.name)'")
            if compareAttributes(old.attributes, of: old.name, with: new.attributes, of: new.name, at: new.span) {
                merging.insert(new.identity)
            }
        }
    }

    private mutating func add(_ new: Attribute, to type: String) {
        let label = "'\(type).\(new.name)'"
        let description = "\(label) is added as required, with no default for the data that exists"
        if difference.fillsInBreach(new) {
            refuse(
                .impossible, "\(label) is added, and would be empty, which its 'minLength' forbids", at: new.span,
                help: "give it a 'default', make it '\(new.type)?', or " + offerOfStep(toFill: type, new.name),
                remedies: [.makingOptional(new)])
        } else if new.type.isOptional || new.defaultValue != nil {
            record(.safe, "\(label) is added")
        } else if explained.contains(new.identity) {
            record(.impossible, description)
        } else {
            refuse(
                .impossible, description, at: new.span, help: waysToFill(new, in: type, making: "make"),
                remedies: [.makingOptional(new)])
        }
    }

    /// The ways to give stored objects a value of a required attribute.
    func waysToFill(_ attribute: Attribute, in type: String, making verb: String) -> String {
        let canHaveDefault = if case .codable = attribute.type { false } else { true }
        return (canHaveDefault ? "give it a 'default', " : "") + "\(verb) it '\(attribute.type)?', or "
            + offerOfStep(toFill: type, attribute.name)
    }

    private mutating func review(_ change: AttributeChange, as member: Drops.Member) {
        let (old, new) = (change.old, change.new)
        var label: String { "'\(member.newerType).\(new.name)'" }
        compareNames(of: old, and: new, label: label)

        guard change.type != .incompatible else {
            refuseConversion(of: old, to: new, as: member)
            return
        }
        compareForms(in: change, label: label)
        compareConstraints(in: change, label: label)
        if old.isSearchable != new.isSearchable {
            record(.safe, "\(label) \(new.isSearchable ? "becomes" : "is no longer") searchable")
        }
        if change.type == .widened, !change.becomesSet {
            record(.safe, "\(label) changes from \(old.type) to \(new.type), which holds every value")
        }
        if change.becomesRequired, new.defaultValue == nil {
            refuse(
                .impossible, "\(label) becomes required, with no default for where it is nil", at: new.typeSpan,
                help: waysToFill(new, in: member.newerType, making: "keep"), remedies: [.makingOptional(new)])
        } else if change.becomesRequired {
            record(.safe, "\(label) becomes required, and takes its default where it is nil")
            merging.insert(new.identity)
        } else if change.type == .same, !difference.haveSameDefault(old, new) {
            record(.safe, "the default of \(label) \(new.defaultValue == nil ? "is removed" : "changes")")
        }

        switch (old.type.innermost, new.type.innermost) {
        case (.enumeration(let oldName), .enumeration(let newName)):
            compareEnums(oldName, newName, in: new, of: member.newerType)
        case (_, .structure(let name)):
            if let structure = newer.structs[named: name], storedStructIdentities.insert(structure.identity).inserted {
                storedStructs.append(structure)
            }
        default:
            break
        }
    }

    private mutating func refuseConversion(of old: Attribute, to new: Attribute, as member: Drops.Member) {
        var event = "changes from \(old.type) to \(new.type)"
        var keep = "keep its type and add another attribute, or " + offerOfStep(toFill: member.newerType, new.name)
        switch (old.type.innermost, new.type.innermost) {
        case (.structure(let oldName), .structure(let newName)) where older.structs[named: oldName].map(isGone) == true:
            if oldName == newName {
                event = "holds the dropped struct '\(oldName)'"
                keep = "take '\(oldName)' out of 'dropped'"
            } else {
                keep = "if the struct '\(oldName)' is now called '\(newName)', give that 'renamedFrom: \(oldName)'"
            }
        case (.enumeration(let oldName), .enumeration(let newName)):
            if let was = older.enums[named: oldName]?.rawType, let now = newer.enums[named: newName]?.rawType,
                was != now
            {
                event = "changes from \(was.rawValue) to \(now.rawValue) raw values"
                keep = "keep the raw values of '\(oldName)', or " + offerOfStep(toFill: member.newerType, new.name)
            }
        case (.raw(let oldName, let was), .raw(let newName, let now)) where oldName == newName && was != now:
            event = "changes from \(was.rawValue) to \(now.rawValue) raw values"
        case (.codable(let oldName), .codable(let newName)) where oldName != newName:
            keep =
                "if '\(newName)' reads the JSON of '\(oldName)', give it 'renamedFrom: \(oldName)'; if not, "
                + offerOfStep(toFill: member.newerType, new.name)
        default:
            break
        }
        refuse(
            .impossible, "'\(member.newerType).\(new.name)' \(event), and its values cannot be converted",
            at: new.typeSpan, help: "\(keep); to discard the data, \(adviceToReplace(member, with: new))")
    }

    private func isGone(_ structure: StructType) -> Bool {
        !difference.keeps(structure.identity)
    }
}
