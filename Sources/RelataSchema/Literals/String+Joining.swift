extension String {
    /// Like `first + second + third`, which makes a string for each sum and so takes three times as long.
    package init(joining first: String, _ second: String, _ third: String = "") {
        self.init(unsafeUninitializedCapacity: first.utf8.count + second.utf8.count + third.utf8.count) { buffer in
            third.copy(to: buffer, at: second.copy(to: buffer, at: first.copy(to: buffer, at: 0)))
        }
    }

    /// Returns the position after it.
    @inline(__always)
    private func copy(to buffer: UnsafeMutableBufferPointer<UInt8>, at start: Int) -> Int {
        let rest = UnsafeMutableBufferPointer(rebasing: buffer[start...])
        return start
            + (utf8.withContiguousStorageIfAvailable { rest.initialize(fromContentsOf: $0) }
                ?? rest.initialize(fromContentsOf: utf8))
    }

    /// Like `utf8.allSatisfy`, which finds its place in the string again for every byte.
    @inlinable
    package func allBytes(_ test: (UInt8) -> Bool) -> Bool {
        var text = self
        return text.withUTF8 { $0.allSatisfy(test) }
    }
}
