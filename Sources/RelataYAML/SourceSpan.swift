/// A stretch of one line in a source file. Lines and columns count from 1; columns and lengths are in Unicode scalars.
@usableFromInline
package struct SourceSpan: Hashable, Comparable, Sendable {
    /// Narrow, since a schema's nodes and declarations are mostly spans.
    private struct Numbers: Hashable {
        var line: Int32
        var column: Int32
        var length: Int32
    }

    private var numbers: Numbers

    package init(line: Int, column: Int, length: Int) {
        numbers = Numbers(line: Int32(clamping: line), column: Int32(clamping: column), length: Int32(clamping: length))
    }

    package var line: Int {
        get { Int(numbers.line) }
        set { numbers.line = Int32(clamping: newValue) }
    }

    package var column: Int {
        get { Int(numbers.column) }
        set { numbers.column = Int32(clamping: newValue) }
    }

    package var length: Int {
        get { Int(numbers.length) }
        set { numbers.length = Int32(clamping: newValue) }
    }

    /// Stands for something that the file does not spell out, such as a default.
    package static let startOfFile: SourceSpan = SourceSpan(line: 1, column: 1, length: 0)

    @usableFromInline
    package static func < (left: SourceSpan, right: SourceSpan) -> Bool {
        (left.line, left.column, left.length) < (right.line, right.column, right.length)
    }
}

/// A value and the place where it was written.
@usableFromInline
package struct Located<Value: Hashable & Sendable>: Hashable, Sendable {
    @usableFromInline package var value: Value
    @usableFromInline package var span: SourceSpan

    @inlinable
    package init(_ value: Value, at span: SourceSpan) {
        self.value = value
        self.span = span
    }
}
