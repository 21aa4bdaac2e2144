#if canImport(Darwin)
    import Darwin
#elseif canImport(Glibc)
    import Glibc
#else
    import Musl
#endif

/// A value behind a mutex. The standard library's `Mutex` needs iOS 18.
final class Locked<Value>: @unchecked Sendable {
    private let mutex = UnsafeMutablePointer<pthread_mutex_t>.allocate(capacity: 1)
    /// The mutex makes each access exclusive.
    @exclusivity(unchecked) private var value: Value

    init(_ value: Value) {
        self.value = value
        pthread_mutex_init(mutex, nil)
    }

    deinit {
        pthread_mutex_destroy(mutex)
        mutex.deallocate()
    }

    func withLock<Result>(_ body: (inout Value) throws -> Result) rethrows -> Result {
        pthread_mutex_lock(mutex)
        defer { pthread_mutex_unlock(mutex) }
        return try body(&value)
    }
}

struct ThreadID: Equatable {
    private let thread: pthread_t

    static var current: ThreadID { ThreadID(thread: pthread_self()) }
}

/// Whether a file or folder has reached the disk. SQLite must not have it open.
func flushToDisk(_ path: String) -> Bool {
    let descriptor = open(path, O_RDONLY | O_CLOEXEC)
    guard descriptor >= 0 else { return false }
    defer { close(descriptor) }
    return fsync(descriptor) == 0
}

func makeHardLink(at path: String, to original: String) -> Bool {
    link(original, path) == 0
}

func areSame(_ left: UnsafeRawBufferPointer, _ right: UnsafeRawBufferPointer) -> Bool {
    guard let start = left.baseAddress, let other = right.baseAddress else { return left.count == right.count }
    return left.count == right.count && memcmp(start, other, left.count) == 0
}

/// Nil unless `bytes` are UTF-8. `String(validating:as:)` needs iOS 18, and is slower.
@inline(__always)
func validatedString(_ bytes: UnsafeBufferPointer<UInt8>) -> String? {
    let text = String(decoding: bytes, as: UTF8.self)
    guard text.utf8.count == bytes.count else { return nil }
    // A repair puts in three bytes, so the one that keeps the length is of a four-byte sequence that is cut short.
    return isASCII(UnsafeRawBufferPointer(bytes)) || bytes.reduce(0, Swift.max) < 0xF0 || text.utf8.elementsEqual(bytes)
        ? text : nil
}

@inline(__always)
private func isASCII(_ bytes: UnsafeRawBufferPointer) -> Bool {
    guard bytes.count >= 8 else { return bytes.reduce(0, |) < 0x80 }
    var bits = bytes.loadUnaligned(fromByteOffset: bytes.count &- 8, as: UInt64.self)
    for offset in stride(from: 0, to: bytes.count &- 8, by: 8) {
        bits |= bytes.loadUnaligned(fromByteOffset: offset, as: UInt64.self)
    }
    return bits & 0x8080_8080_8080_8080 == 0
}
