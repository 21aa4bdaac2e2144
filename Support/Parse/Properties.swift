import Foundation
import ParseSwift

// MARK: - Properties

nonisolated extension SchemaStore {
    /// The fields that have been assigned to since an object was fetched or saved. It plays no part in equality.
    public nonisolated struct _Edits: Swift.Hashable, Swift.Sendable {
        /// Shared by the unedited copies of a value, so that a save can tell one new object from two equal ones.
        fileprivate nonisolated final class Mark: Swift.Sendable {}

        fileprivate var keys: Swift.Set<Swift.String> = []
        fileprivate var mark: Mark = Mark()

        init() {}

        mutating func note(_ key: Swift.String) {
            keys.insert(key)
            mark = Mark()
        }

        /// Always true: this takes no part in comparing two objects.
        public static func == (left: Self, right: Self) -> Swift.Bool { true }
        /// Adds nothing, as this takes no part in comparing two objects.
        public func hash(into hasher: inout Swift.Hasher) {}
    }

    /// The targets of an object's pointers, by key. They are kept out of line so that classes can refer to each other.
    nonisolated struct Targets: Swift.Hashable, Swift.Sendable {
        private var objects: [Swift.String: any Object] = [:]

        subscript<Target: Object>(key: Swift.String) -> Target? {
            get { objects[key] as? Target }
            set { objects[key] = newValue }
        }

        private var hashable: [Swift.String: Swift.AnyHashable] { objects.mapValues { Swift.AnyHashable($0) } }

        static func == (left: Self, right: Self) -> Swift.Bool { left.hashable == right.hashable }
        func hash(into hasher: inout Swift.Hasher) { hasher.combine(hashable) }
    }

    /// How one property of a model is coded, merged and saved.
    public nonisolated struct _Property<Model: Object> {
        fileprivate let name: Swift.String
        fileprivate let key: Swift.String
        fileprivate let isRequired: Swift.Bool
        fileprivate let isNil: (Model) -> Swift.Bool
        fileprivate let copy: (Model, inout Model) -> Swift.Void
        fileprivate let applyDefault: ((inout Model) -> Swift.Void)?
        fileprivate var decode: (Swift.KeyedDecodingContainer<Key>, inout Model) throws -> Swift.Void
        fileprivate var encode: (Model, inout Swift.KeyedEncodingContainer<Key>) throws -> Swift.Void
        /// The value as it is sent.
        fileprivate var json: (Model) throws -> JSON?
        /// The target, if the property is a pointer.
        fileprivate var target: ((Model) -> (any Object)?)?
        /// The model with the pointer that the server has been given for it, which is therefore no edit.
        fileprivate var pointing: ((Model, _ targetID: Swift.String) -> Model)?
        /// Saves what the property refers to and is not on the server yet.
        fileprivate var prepare: ((inout [Model], Saving) async throws -> Swift.Void)?

        static func attribute<Value: Swift.Codable & Swift.Sendable>(
            _ name: Swift.String, _ path: Swift.WritableKeyPath<Model, Value?>, key: Swift.String,
            isRequired: Swift.Bool = false,
            default value: (() -> Value)? = nil
        ) -> Self {
            Self(
                name: name, key: key, isRequired: isRequired,
                isNil: { $0[keyPath: path] == nil },
                copy: { $1[keyPath: path] = $0[keyPath: path] },
                applyDefault: value.map { value in { $0[keyPath: path] = value() } },
                decode: { $1[keyPath: path] = try $0.decodeIfPresent(Stored<Value>.self, forKey: Key(key))?.value },
                encode: { try $1.encodeIfPresent($0[keyPath: path].map(Stored.init), forKey: Key(key)) },
                json: { try $0[keyPath: path].map { try JSON(Stored($0), in: Model.self) } })
        }

        /// A case that this version of the app does not know reads as nil, and stays as it is on the server.
        static func enumeration<Value: Swift.Codable & Swift.Sendable & Swift.RawRepresentable>(
            _ name: Swift.String, _ path: Swift.WritableKeyPath<Model, Value?>, key: Swift.String,
            isRequired: Swift.Bool = false,
            default value: (() -> Value)? = nil
        ) -> Self where Value.RawValue: Swift.Decodable {
            var property = attribute(name, path, key: key, isRequired: isRequired, default: value)
            property.decode = {
                $1[keyPath: path] = try $0.decodeIfPresent(Value.RawValue.self, forKey: Key(key)).flatMap(Value.init)
            }
            return property
        }

        static func file(
            _ name: Swift.String, _ path: Swift.WritableKeyPath<Model, ParseSwift.ParseFile?>, key: Swift.String,
            isRequired: Swift.Bool = false
        ) -> Self {
            var property = attribute(name, path, key: key, isRequired: isRequired)
            property.json = { try $0[keyPath: path].map { try JSON($0, in: Model.self) } }
            property.prepare = { models, saving in
                for index in models.indices {
                    guard let file = models[index][keyPath: path], file.url == nil else { continue }
                    models[index][keyPath: path] = try await upload(file, in: saving)
                }
            }
            return property
        }

        static func files(
            _ name: Swift.String, _ path: Swift.WritableKeyPath<Model, [ParseSwift.ParseFile]?>, key: Swift.String,
            isRequired: Swift.Bool = false,
            default value: (() -> [ParseSwift.ParseFile])? = nil
        ) -> Self {
            var property = attribute(name, path, key: key, isRequired: isRequired, default: value)
            property.json = { try $0[keyPath: path].map { try JSON($0, in: Model.self) } }
            property.prepare = { models, saving in
                for index in models.indices {
                    for (place, file) in (models[index][keyPath: path] ?? []).enumerated() where file.url == nil {
                        models[index][keyPath: path]?[place] = try await upload(file, in: saving)
                    }
                }
            }
            return property
        }

        private static func upload(_ file: ParseSwift.ParseFile, in saving: Saving) async throws -> ParseSwift.ParseFile
        {
            do {
                return try await file.save(options: saving.client.options)
            } catch let error as ParseSwift.ParseError {
                throw Error(refusing: "upload '\(file.name)'", error) ?? error
            }
        }

        /// A target that was not included has its `objectId` and nothing else.
        static func pointer<Target: Object>(
            _ name: Swift.String, _ path: Swift.WritableKeyPath<Model, Target?>, key: Swift.String,
            isRequired: Swift.Bool = false
        ) -> Self {
            var property = attribute(name, path, key: key, isRequired: isRequired)
            // Unwrapped, so that the SDK's encoder sees an object and writes a pointer.
            property.encode = { try $1.encodeIfPresent($0[keyPath: path], forKey: Key(key)) }
            property.json = { model in
                model[keyPath: path].map {
                    .pointer(to: $0.objectId ?? Saving.Identity($0).placeholder, of: Target.self)
                }
            }
            property.target = { $0[keyPath: path] }
            property.pointing = { model, targetID in
                var model = model
                if model[keyPath: path]?.objectId != targetID { model[keyPath: path] = Target(objectId: targetID) }
                model._edits.keys.remove(key)
                return model
            }
            property.prepare = { models, saving in
                let parents = models.indices.filter { models[$0][keyPath: path]?.isNewTarget == true }
                let children = try await saving.write(parents.compactMap { models[$0][keyPath: path] })
                for (parent, child) in Swift.zip(parents, children) { models[parent][keyPath: path] = child }
            }
            return property
        }
    }
}
