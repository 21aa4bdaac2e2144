#include "embed.h"

const RelataTemplate *const relataObjectBoxTemplates = (const RelataTemplate[]){
    BEGIN("objectbox/binding")
    #embed "../objectbox/binding.mustache"
    END
    BEGIN("objectbox/entity")
    #embed "../objectbox/entity.mustache"
    END
    BEGIN("objectbox/handles")
    #embed "../objectbox/handles.mustache"
    END
    BEGIN("objectbox/model")
    #embed "../objectbox/model.mustache"
    END
    BEGIN("objectbox/relations")
    #embed "../objectbox/relations.mustache"
    END
    BEGIN("objectbox/storage")
    #embed "../objectbox/storage.mustache"
    END
    BEGIN("objectbox/store")
    #embed "../objectbox/store.mustache"
    END
    BEGIN("objectbox/values")
    #embed "../objectbox/values.mustache"
    END
    BEGIN("objectbox/writing")
    #embed "../objectbox/writing.mustache"
    END

    BEGIN("support/objectbox/codecs")
    #embed "../../Support/ObjectBox/Codecs.swift"
    END
    BEGIN("support/objectbox/ends")
    #embed "../../Support/ObjectBox/Ends.swift"
    END
    BEGIN("support/objectbox/error")
    #embed "../../Support/ObjectBox/Error.swift"
    END
    BEGIN("support/objectbox/journal")
    #embed "../../Support/ObjectBox/Journal.swift"
    END
    BEGIN("support/objectbox/journal")
    #embed "../../Support/ObjectBox/Undo.swift"
    END
    BEGIN("support/objectbox/journal")
    #embed "../../Support/ObjectBox/CommitLog.swift"
    END
    BEGIN("support/objectbox/linking")
    #embed "../../Support/Rules/LinkRules.swift"
    END
    BEGIN("support/objectbox/linking")
    #embed "../../Support/ObjectBox/StoredLinks.swift"
    END
    BEGIN("support/objectbox/linking")
    #embed "../../Support/ObjectBox/Linking.swift"
    END
    BEGIN("support/objectbox/model")
    #embed "../../Support/ObjectBox/Versions.swift"
    END
    BEGIN("support/objectbox/object")
    #embed "../../Support/ObjectBox/Object.swift"
    END
    BEGIN("support/objectbox/object")
    #embed "../../Support/ObjectBox/State.swift"
    END
    BEGIN("support/objectbox/object")
    #embed "../../Support/ObjectBox/Originals.swift"
    END
    BEGIN("support/objectbox/object")
    #embed "../../Support/ObjectBox/Changes.swift"
    END
    BEGIN("support/objectbox/object")
    #embed "../../Support/ObjectBox/Binding.swift"
    END
    BEGIN("support/objectbox/object")
    #embed "../../Support/ObjectBox/FirstRelease.swift"
    END
    BEGIN("support/objectbox/row")
    #embed "../../Support/ObjectBox/Row.swift"
    END
    BEGIN("support/objectbox/row")
    #embed "../../Support/ObjectBox/FlatBuffers.swift"
    END
    BEGIN("support/objectbox/row")
    #embed "../../Support/ObjectBox/Records.swift"
    END
    BEGIN("support/objectbox/row")
    #embed "../../Support/ObjectBox/Cell.swift"
    END
    BEGIN("support/objectbox/row")
    #embed "../../Support/ObjectBox/Transfer.swift"
    END
    BEGIN("support/objectbox/row")
    #embed "../../Support/ObjectBox/TableAccess.swift"
    END
    BEGIN("support/objectbox/session")
    #embed "../../Support/ObjectBox/Session.swift"
    END
    BEGIN("support/objectbox/session")
    #embed "../../Support/ObjectBox/SaveWalk.swift"
    END
    BEGIN("support/objectbox/session")
    #embed "../../Support/ObjectBox/Watch.swift"
    END
    BEGIN("support/objectbox/session")
    #embed "../../Support/ObjectBox/Batch.swift"
    END
    BEGIN("support/objectbox/session")
    #embed "../../Support/ObjectBox/UniqueCheck.swift"
    END
    BEGIN("support/objectbox/session")
    #embed "../../Support/Rules/DeleteWalk.swift"
    END
    BEGIN("support/objectbox/session")
    #embed "../../Support/ObjectBox/Deletion.swift"
    END
    BEGIN("support/objectbox/slots")
    #embed "../../Support/ObjectBox/Slots.swift"
    END
    BEGIN("support/objectbox/slots")
    #embed "../../Support/ObjectBox/ToOneSlot.swift"
    END
    BEGIN("support/objectbox/slots")
    #embed "../../Support/ObjectBox/ToManySlot.swift"
    END
    BEGIN("support/objectbox/slots")
    #embed "../../Support/ObjectBox/Lists.swift"
    END
    BEGIN("support/objectbox/store")
    #embed "../../Support/ObjectBox/Store.swift"
    END
    BEGIN("support/objectbox/table")
    #embed "../../Support/ObjectBox/Table.swift"
    END
    BEGIN("support/objectbox/values")
    #embed "../../Support/ObjectBox/Values.swift"
    END
    BEGIN("objectbox/classes")
    #embed "../objectbox/classes.mustache"
    END
    BEGIN("support/objectbox/classes")
    #embed "../../Support/ObjectBox/Classes.swift"
    END
    BEGIN("objectbox/constraints")
    #embed "../objectbox/constraints.mustache"
    END
    BEGIN("support/objectbox/constraints")
    #embed "../../Support/ObjectBox/Constraints.swift"
    END
    BEGIN("objectbox/types")
    #embed "../objectbox/types.mustache"
    END
    BEGIN("support/objectbox/types")
    #embed "../../Support/ObjectBox/OwnValues.swift"
    END
    BEGIN("objectbox/steps")
    #embed "../objectbox/steps.mustache"
    END
    BEGIN("support/objectbox/steps")
    #embed "../../Support/ObjectBox/Steps.swift"
    END
    NO_MORE
};
