"""Edits a schema through `relata lsp` with pygls's client, which also checks each message against the protocol's types."""

import asyncio
import pathlib
import subprocess

from lsprotocol import types
from pygls.lsp.client import LanguageClient
from pygls.workspace import TextDocument

SCHEMA = """classes:
  School: {doc: "🏫🏫", relations: {students: {type: [Student], inverse: school, deleteRule: cascade}}}
  Student: {doc: "👩‍🎓", attributes: {name: String}, relations: {school: School}}
"""


async def main():
    path = pathlib.Path("Campus.relata.yaml").resolve()
    path.write_text(SCHEMA, encoding="utf-8")
    subprocess.run(["relata", "lock", path], check=True)
    document = TextDocument(path.as_uri(), SCHEMA.replace("String", "Strng"), version=1)
    identifier = types.TextDocumentIdentifier(document.uri)
    published = asyncio.Queue()
    client = LanguageClient("test", "1")

    @client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    def on_diagnostics(params):
        published.put_nowait(params.diagnostics)

    def at(line, word):
        before = document.lines[line].split(word)[0]
        return types.Position(line, len(before.encode("utf-16-le")) // 2)

    async def apply(edit):
        changes = [
            types.TextDocumentContentChangePartial(range=change.range, text=change.new_text)
            for change in reversed(edit.changes[document.uri])
        ]
        for change in changes:
            document.apply_change(change)
        document.version += 1
        versioned = types.VersionedTextDocumentIdentifier(version=document.version, uri=document.uri)
        client.text_document_did_change(types.DidChangeTextDocumentParams(versioned, changes))
        return await published.get()

    await client.start_io("relata", "lsp")
    await client.initialize_async(types.InitializeParams(capabilities=types.ClientCapabilities()))
    client.initialized(types.InitializedParams())
    client.text_document_did_open(
        types.DidOpenTextDocumentParams(types.TextDocumentItem(document.uri, "yaml", 1, document.source)))
    [diagnostic] = await published.get()
    assert (diagnostic.code, diagnostic.range.start) == ("unknown-type", at(2, "Strng")), diagnostic

    items = await client.text_document_completion_async(types.CompletionParams(identifier, at(2, "Strng")))
    assert "String" in [item.label for item in items], items
    [action] = await client.text_document_code_action_async(
        types.CodeActionParams(identifier, diagnostic.range, types.CodeActionContext([diagnostic])))
    assert not await apply(action.edit) and document.source == SCHEMA, document.source

    hover = await client.text_document_hover_async(types.HoverParams(identifier, at(1, "students")))
    assert "one-to-many, with the inverse Student.school" in hover.contents.value, hover
    place = await client.text_document_definition_async(types.DefinitionParams(identifier, at(1, "school")))
    assert place.range.start == at(2, "school"), place

    edit = await client.text_document_rename_async(types.RenameParams(identifier, at(1, "school"), "campus"))
    assert not await apply(edit)
    assert "inverse: campus" in document.source, document.source
    assert "campus: {type: School, renamedFrom: school}" in document.source, document.source

    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()
    print("all answered")


asyncio.run(asyncio.wait_for(main(), 300))
