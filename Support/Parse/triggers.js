// Refuses a duplicate. Two saves at the same moment can both pass; only a unique index in the database stops that.
async function beforeSave({ object, original }) {
  for (const { className, keys } of uniqueKeys) {
    if (className !== object.className) continue;
    if (original && !keys.some((key) => object.dirty(key))) continue;
    if (keys.some((key) => object.get(key) === undefined || object.get(key) === null)) continue;
    const query = new Parse.Query(className);
    for (const key of keys) query.equalTo(key, object.get(key));
    if (original) query.notEqualTo("objectId", original.id);
    if (await query.first({ useMasterKey: true })) {
      throw new Parse.Error(Parse.Error.DUPLICATE_VALUE, `another ${className} has the same ${keys.join(" and ")}`);
    }
  }
}

const checkedOnSave = new Set(uniqueKeys.map((key) => key.className));

function register() {
  for (const className of checkedOnSave) {
    Parse.Cloud.beforeSave(className, module.exports.beforeSave);
  }
  for (const className of endsByClass.keys()) {
    Parse.Cloud.beforeDelete(className, module.exports.beforeDelete);
    Parse.Cloud.afterDelete(className, afterDelete);
  }
}

module.exports = { register, beforeSave, beforeDelete, afterDelete };
