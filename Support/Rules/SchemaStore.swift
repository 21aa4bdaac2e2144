/// Stands for a schema's store, so that the rules compile by themselves. It is never emitted.
enum SchemaStore {}
