"""Gives a store the cache of a model, in the form that Core Data's own stores have: cache_model.py CONTENTS STORE."""

import plistlib
import sqlite3
import sys
import xml.etree.ElementTree as XML
import zlib

TYPES = {
    "Integer 16": 100, "Integer 32": 200, "Decimal": 400, "Double": 500, "String": 700, "Boolean": 800, "Date": 900,
    "Binary": 1000, "UUID": 1100, "URI": 1200, "Transformable": 1800, "Composite": 2100,
}
model = XML.parse(sys.argv[1]).getroot()
objects = ["$null"]


def add(value):
    objects.append(value)
    return plistlib.UID(len(objects) - 1)


def instance(name, members):
    return add({"$class": add({"$classname": name}), **members})


def array(items):
    return instance("NSArray", {"NS.objects": items})


def describe(element):
    members = {"NSPropertyName": add(element.get("name"))}
    for key, flag in [("NSIsOptional", "optional"), ("NSIsTransient", "transient"), ("NSIsOrdered", "ordered")]:
        members[key] = element.get(flag) == "YES"
    if element.tag == "relationship":
        members["_NSDestinationEntityName"] = add(element.get("destinationEntity"))
        members["NSMaxCount"] = 0 if element.get("toMany") else 1
        members["NSDeleteRule"] = ["No Action", "Nullify", "Cascade"].index(element.get("deletionRule", "Nullify"))
        if element.get("inverseName"):
            members["_NSInverseRelationshipName"] = add(element.get("inverseName"))
        return instance("NSRelationshipDescription", members)
    members["NSAttributeType"] = TYPES[element.get("attributeType")]
    members["NSFlagsKey"] = 4 if element.get("allowsExternalBinaryDataStorage") else 0
    if element.get("defaultDateTimeInterval"):
        members["NSDefaultValue"] = instance("NSDate", {"NS.time": float(element.get("defaultDateTimeInterval"))})
    if element.get("composite"):
        members["NSElements"] = array([describe(part) for part in model.find(f"composite[@name='{element.get('composite')}']")])
    return instance("NSAttributeDescription", members)


entities = {entity.get("name"): entity for entity in model.findall("entity")}
places = {name: instance("NSEntityDescription", {"NSEntityName": add(name)}) for name in entities}


def properties(entity):
    parent = entities.get(entity.get("parentEntity"))
    return entity.findall("attribute") + entity.findall("relationship") + ([] if parent is None else properties(parent))


for name, entity in entities.items():
    table = {"NS.keys": [add(item.get("name")) for item in properties(entity)], "NS.objects": list(map(describe, properties(entity)))}
    objects[places[name].data].update(
        NSProperties=instance("NSDictionary", table), NSIsAbstract=entity.get("isAbstract") == "YES",
        NSSuperentity=places.get(entity.get("parentEntity"), plistlib.UID(0)))
root = instance("NSManagedObjectModel", {"NSEntities": instance("NSKnownKeysDictionary1", {"values": array(list(places.values()))})})
archive = plistlib.dumps({"$objects": objects, "$top": {"root": root}}, fmt=plistlib.FMT_BINARY)
with sqlite3.connect(sys.argv[2]) as store:
    store.execute("CREATE TABLE Z_MODELCACHE (Z_CONTENT BLOB)")
    store.execute("INSERT INTO Z_MODELCACHE VALUES (?)", [zlib.compress(archive)[2:-4]])
