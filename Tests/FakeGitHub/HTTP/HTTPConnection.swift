import Glibc

/// The server side of an HTTP/1.1 keep-alive connection. Request bodies must have a `Content-Length` header.
struct HTTPConnection {
    private let socket: Int32
    private var readBuffer: ArraySlice<UInt8> = []

    init(socket: Int32) {
        self.socket = socket
    }

    mutating func serveRequests(_ handler: HTTPServer.Handler) {
        while let request = readRequest(), sendResponse(handler(request)), request.headers["connection"] != "close" {}
    }

    private mutating func readRequest() -> HTTPRequest? {
        guard let requestLineFields = readLine()?.split(separator: " "), requestLineFields.count == 3 else {
            return nil
        }
        var request = HTTPRequest(method: String(requestLineFields[0]), target: String(requestLineFields[1]))
        while true {
            guard let line = readLine() else { return nil }
            guard let colonIndex = line.firstIndex(of: ":") else { break }
            let headerValue = line[colonIndex...].dropFirst().drop { $0 == " " }
            request.headers[line[..<colonIndex].lowercased()] = String(headerValue)
        }
        guard let contentLength = Int(request.headers["content-length"] ?? "0"), contentLength >= 0 else { return nil }
        while readBuffer.count < contentLength {
            guard receiveBytes() else { return nil }
        }
        request.body = Array(readBuffer.prefix(contentLength))
        readBuffer.removeFirst(contentLength)
        return request
    }

    private mutating func readLine() -> String? {
        repeat {
            if let newlineIndex = readBuffer.firstIndex(of: UInt8(ascii: "\n")) {
                defer { readBuffer = readBuffer[(newlineIndex + 1)...] }
                return String(decoding: readBuffer[..<newlineIndex].dropLast(), as: UTF8.self)
            }
        } while receiveBytes()
        return nil
    }

    /// Appends the next bytes from the socket to `readBuffer`. Returns false at end of stream or on error.
    private mutating func receiveBytes() -> Bool {
        withUnsafeTemporaryAllocation(of: UInt8.self, capacity: 16_384) { buffer in
            let count = retryOnInterrupt { recv(socket, buffer.baseAddress, buffer.count, 0) }
            guard count > 0 else { return false }
            readBuffer = ArraySlice(Array(readBuffer) + buffer[..<count])
            return true
        }
    }

    /// Returns true if the connection can be reused for another request.
    private mutating func sendResponse(_ delivery: ResponseDelivery) -> Bool {
        let response = delivery.response
        let lengthHeader = [204, 304].contains(response.status) ? "" : "content-length: \(response.body.count)\r\n"
        switch delivery.mode {
        case .complete:
            return sendBytes(makeHeaderBytes(of: response, framingHeader: lengthHeader) + response.body)
        case .truncatedBody:
            _ = sendBytes(
                makeHeaderBytes(of: response, framingHeader: lengthHeader)
                    + response.body.prefix(response.body.count / 2))
        case .infiniteBody:
            let spaces = [UInt8](repeating: UInt8(ascii: " "), count: 65_536)
            if sendBytes(makeHeaderBytes(of: response, framingHeader: "connection: close\r\n")) {
                while sendBytes(spaces) {}
            }
        case .connectionReset:
            setSocketOption(SO_LINGER, level: SOL_SOCKET, to: linger(l_onoff: 1, l_linger: 0), on: socket)
        case .noResponse:
            while receiveBytes() {}
        }
        return false
    }

    private func makeHeaderBytes(of response: HTTPResponse, framingHeader: String) -> [UInt8] {
        let headerLines = response.headers.map { "\($0.key): \($0.value)\r\n" }.joined()
        return Array("HTTP/1.1 \(response.status) \r\n\(headerLines)\(framingHeader)\r\n".utf8)
    }

    private func sendBytes(_ bytes: [UInt8]) -> Bool {
        var remainingBytes = bytes[...]
        while !remainingBytes.isEmpty {
            let count = retryOnInterrupt {
                remainingBytes.withUnsafeBytes { send(socket, $0.baseAddress, $0.count, Int32(MSG_NOSIGNAL)) }
            }
            guard count > 0 else { return false }
            remainingBytes.removeFirst(count)
        }
        return true
    }

    private func retryOnInterrupt(_ systemCall: () -> Int) -> Int {
        while true {
            let result = systemCall()
            if result >= 0 || errno != EINTR { return result }
        }
    }
}
