/// Stands for a schema's store, so that the rules compile by themselves. It is never emitted.
public enum SchemaStore {}
