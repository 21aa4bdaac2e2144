/// The functions of SQLite that reading a source takes. An app has them linked, and `relata` loads them.
package struct SQLiteLibrary {
    package typealias Handle = OpaquePointer?
    package typealias Text = UnsafePointer<CChar>?
    package typealias Open = @convention(c) (Text, UnsafeMutablePointer<Handle>?, Int32, Text) -> Int32
    package typealias Prepare =
        @convention(c) (Handle, Text, Int32, UnsafeMutablePointer<Handle>?, UnsafeMutablePointer<Text>?) -> Int32
    package typealias Call = @convention(c) (Handle) -> Int32

    let open: Open
    let close: Call
    let message: @convention(c) (Handle) -> Text
    let prepare: Prepare
    let step: Call
    let finalize: Call
    let columnCount: Call
    let columnType: @convention(c) (Handle, Int32) -> Int32
    let integer: @convention(c) (Handle, Int32) -> Int64
    let real: @convention(c) (Handle, Int32) -> Double
    let text: @convention(c) (Handle, Int32) -> UnsafePointer<UInt8>?
    let blob: @convention(c) (Handle, Int32) -> UnsafeRawPointer?
    let byteCount: @convention(c) (Handle, Int32) -> Int32

    package init(
        open: Open, close: Call, message: @convention(c) (Handle) -> Text, prepare: Prepare, step: Call, finalize: Call,
        columnCount: Call, columnType: @convention(c) (Handle, Int32) -> Int32,
        integer: @convention(c) (Handle, Int32) -> Int64, real: @convention(c) (Handle, Int32) -> Double,
        text: @convention(c) (Handle, Int32) -> UnsafePointer<UInt8>?,
        blob: @convention(c) (Handle, Int32) -> UnsafeRawPointer?, byteCount: @convention(c) (Handle, Int32) -> Int32
    ) {
        (self.open, self.close, self.message) = (open, close, message)
        (self.prepare, self.step, self.finalize) = (prepare, step, finalize)
        (self.columnCount, self.columnType, self.byteCount) = (columnCount, columnType, byteCount)
        (self.integer, self.real, self.text, self.blob) = (integer, real, text, blob)
    }

    /// The system's own.
    package static func loaded() throws -> SQLiteLibrary {
        let library = try SystemLibrary("sqlite3", linuxVersion: 0)
        func function<Function>(_ name: String) throws -> Function { try library.function("sqlite3_" + name) }
        return try SQLiteLibrary(
            open: function("open_v2"), close: function("close_v2"), message: function("errmsg"),
            prepare: function("prepare_v2"), step: function("step"), finalize: function("finalize"),
            columnCount: function("column_count"), columnType: function("column_type"),
            integer: function("column_int64"),
            real: function("column_double"), text: function("column_text"), blob: function("column_blob"),
            byteCount: function("column_bytes"))
    }
}
