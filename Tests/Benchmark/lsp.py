"""A minimal Language Server Protocol client for timing the language server."""

import json
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from process import Command, require

Message = dict[str, Any]


class LSPClient:
    """A synchronous JSON-RPC client that is connected to the standard streams of a language server."""

    def __init__(self, server_stdin: IO[bytes], server_stdout: IO[bytes]) -> None:
        self._server_stdin = server_stdin
        self._server_stdout = server_stdout
        self._last_request_id = 0

    def send_request(self, method: str, **parameters: object) -> Any:
        """Sends a request and returns the `result` of its response. Other incoming messages are discarded."""
        self._last_request_id += 1
        self._write_message({"id": self._last_request_id, "method": method, "params": parameters})
        while (message := self._read_message()).get("id") != self._last_request_id or "method" in message:
            pass
        require("error" not in message, f"{method} failed: {message}")
        return message["result"]

    def send_notification(self, method: str, **parameters: object) -> None:
        self._write_message({"method": method, "params": parameters})

    def open_document(self, file_name: str, text: str) -> Message:
        """Sends `textDocument/didOpen`, and returns the `TextDocumentIdentifier` of the document."""
        document = {"uri": f"file:///{file_name}"}
        document_item = document | {"languageId": "text", "version": 0, "text": text}
        self.send_notification("textDocument/didOpen", textDocument=document_item)
        return document

    def edit_and_send_request(self, document: Message, line: str, method: str, offset_from_end: int = 0) -> Any:
        """Replaces the text of `document` with `line`, and requests `method` at `offset_from_end` before its end."""
        self.send_notification(
            "textDocument/didChange",
            textDocument=document | {"version": self._last_request_id},
            contentChanges=[{"text": line}],
        )
        position = {"line": 0, "character": len(line.encode("utf-16-le")) // 2 - offset_from_end}
        return self.send_request(method, textDocument=document, position=position)

    def wait_for_diagnostics(self, document: Message) -> list[Message]:
        while True:
            message = self._read_message()
            if (
                message.get("method") == "textDocument/publishDiagnostics"
                and message["params"]["uri"] == document["uri"]
            ):
                return list(message["params"]["diagnostics"])

    def _write_message(self, message: Message) -> None:
        body = json.dumps({"jsonrpc": "2.0"} | message).encode()
        self._server_stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self._server_stdin.flush()

    def _read_message(self) -> Message:
        header_lines = iter(lambda: self._server_stdout.readline().strip(), b"")
        headers = dict(line.lower().split(b":", 1) for line in header_lines)
        require(b"content-length" in headers, "the language server exited unexpectedly")
        return dict(json.loads(self._server_stdout.read(int(headers[b"content-length"]))))


@contextmanager
def run_language_server(command: Command) -> Iterator[LSPClient]:
    """Starts and initializes a language server, and kills it when the `with` block exits."""
    with subprocess.Popen(
        command.arguments, env=command.environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:
        try:
            assert process.stdin and process.stdout
            client = LSPClient(process.stdin, process.stdout)
            capabilities = {"textDocument": {"hover": {"contentFormat": ["markdown"]}}}
            client.send_request("initialize", processId=None, rootUri=None, capabilities=capabilities)
            client.send_notification("initialized")
            yield client
        finally:
            process.kill()
