"""Reads a source and the store that it was imported into with plain SQL, and compares them: compare.py SOURCE STORE.

It takes only names from the store's layout. It prints how many values and links it has compared, or fails.
Give it a copy of the source, as opening one folds its log in.
"""

import datetime
import decimal
import json
import re
import sqlite3
import sys
import uuid

source, store = sqlite3.connect(sys.argv[1]), sqlite3.connect(sys.argv[2])
layout = json.loads(store.execute("SELECT json FROM relata_layout").fetchone()[0])
classes = {model["name"]: model for model in layout["classes"]}
tables = [row[0] for row in source.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
is_core_data = "Z_PRIMARYKEY" in tables
unread = {
    (table, row[1].upper()) for table in tables for row in source.execute(f'PRAGMA table_info("{table}")')
    if not re.match("Z_PRIMARYKEY|Z_METADATA|Z_MODELCACHE|ACHANGE|ATRANSACTION|sqlite_", table)
}
compared = 0


def origin(item, suffix=""):
    return item.get("importedFrom", {}).get("name", item["name"] + suffix)


def lineage(model):
    return (lineage(classes[model["inherits"]]) if "inherits" in model else []) + [model]


def table_of(model):
    name = ("Z" if is_core_data else "") + origin(lineage(model)[0])
    return next(table for table in tables if table.upper() == name.upper())


def key_of(table):
    return next((row[1] for row in source.execute(f'PRAGMA table_info("{table}")') if row[5] == 1), "rowid")


def read(table, columns, rest=""):
    unread.difference_update((table, column.upper()) for column in columns)
    return source.execute(f"SELECT {', '.join(f'`{column}`' for column in columns)} FROM `{table}` {rest}").fetchall()


def require_same(what, old, new):
    global compared
    assert old == new, f"{what}: {[pair for pair in zip(old, new) if pair[0] != pair[1]][:3]} of {len(old)} and {len(new)}"
    compared += len(old)


def expected(value, attribute):
    kind = attribute["type"].rstrip("?")
    if value is None:
        return None
    if kind == "Date" and isinstance(value, str):
        return (datetime.datetime.fromisoformat(value) - datetime.datetime(2001, 1, 1)).total_seconds()
    if kind == "Decimal":
        return format(decimal.Decimal(repr(value)).normalize(), "f")
    if kind == "UUID":
        return str(uuid.UUID(bytes=value)).upper()
    return value[1:] if attribute.get("importedFrom", {}).get("as") == "externalBinary" else value


for model in classes.values():
    table, own = table_of(model), lineage(model)[0]["name"]
    if model.get("abstract") or not read(table, [key_of(table)]):
        continue
    old_rows, new_rows = "", f"WHERE concreteClass = '{model['tag']}'" if "tag" in model else ""
    if is_core_data:
        # An entity's number is its place in the tree of names. Its recorded name can be stale.
        order = sorted(classes.values(), key=lambda other: [origin(step).lower() for step in lineage(other)])
        old_rows = f"WHERE Z_ENT = {order.index(model) + 1}"
        read(table, ["Z_ENT", "Z_OPT"])
    for attribute in [{"name": "rowID", "type": "Int"}] + [item for step in lineage(model) for item in step["attributes"]]:
        column = key_of(table) if attribute["name"] == "rowID" else ("Z" if is_core_data else "") + origin(attribute)
        old = read(table, [key_of(table), column], old_rows + " ORDER BY 1")
        new = store.execute(f"SELECT rowID, `{attribute.get('storedAs', attribute['name'])}` FROM `{own}` {new_rows} ORDER BY 1")
        require_same(f"{own}.{attribute['name']}", [(key, expected(value, attribute)) for key, value in old], new.fetchall())


def old_links(end, inverse, owner, target):
    """Pairs of an owner and a target, in the end's order."""
    table, far = table_of(owner), table_of(target)
    if end["links"] != "many":
        if is_core_data or "importedFrom" in end or inverse["links"] == "many":
            column = "Z" + origin(end) if is_core_data else origin(end, "ID")
            return read(table, [key_of(table), column], f"WHERE `{column}` IN (SELECT {key_of(far)} FROM `{far}`) ORDER BY 1")
    if inverse["links"] != "many":
        column = "Z" + origin(inverse) if is_core_data else origin(inverse, "ID")
        order = ["Z_FOK_" + origin(inverse)] if end.get("ordered") else []
        rest = f"WHERE `{column}` IN (SELECT {key_of(table)} FROM `{table}`) ORDER BY 1, {3 if order else 2}, 2"
        return [row[:2] for row in read(far, [column, key_of(far)] + order, rest)]
    if not is_core_data:
        join = origin(end if "importedFrom" in end else inverse)
        keys = {row[2]: row[3] for row in source.execute(f'PRAGMA foreign_key_list("{join}")')}
        return read(join, [keys[table], keys[far]], "ORDER BY 1, 2")
    for join in tables:
        columns = " ".join(row[1] for row in source.execute(f'PRAGMA table_info("{join}")'))
        found = [re.search(rf"\b{prefix}\d+{origin(item).upper()}\b", columns) for prefix, item in [("Z_", inverse), ("Z_", end), ("Z_FOK_", end)]]
        if found[0] and found[1]:
            return [row[:2] for row in read(join, [match[0] for match in found if match], f"ORDER BY 1, {3 if found[2] else 2}")]


for relation in layout.get("relations", []):
    owner, target, stored = classes[relation["owner"]], classes[relation["target"]], relation["storedAs"]
    if not read(table_of(owner), [key_of(table_of(owner))]):
        continue
    is_key = relation["end"]["links"] != "many"
    table = lineage(owner)[0]["name"] if is_key else stored
    sides = [("rowID", "NULL"), (stored, f"`{stored}Position`")] if is_key else [("ownerID", "targetPosition"), ("targetID", "ownerPosition")]
    ends = [(relation["end"], owner), (relation.get("inverse"), target)]
    for place in [0, 1] if "inverse" in relation else [0]:
        (end, model), (inverse, other), (near, order), (far, _) = ends[place], ends[1 - place], sides[place], sides[1 - place]
        new = store.execute(
            f"SELECT `{near}`, `{far}` FROM `{table}` WHERE `{near}` NOT NULL AND `{far}` NOT NULL "
            f"ORDER BY 1, {order if end.get('ordered') else 2}, 2")
        require_same(f"{model['name']}.{end['name']}", old_links(end, inverse, model, other), new.fetchall())

missed = [pair for pair in sorted(unread) if source.execute(f"SELECT 1 FROM `{pair[0]}` WHERE `{pair[1]}` NOT NULL").fetchone()]
assert not missed, f"never compared: {missed}"
print(compared)
