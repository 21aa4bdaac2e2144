#include "embed.h"

const RelataTemplate *const relataSwiftDataTemplates = (const RelataTemplate[]){
    BEGIN("swiftdata/graph")
    #embed "../swiftdata/graph.mustache"
    END
    BEGIN("swiftdata/json")
    #embed "../swiftdata/json.mustache"
    END
    BEGIN("swiftdata/keys")
    #embed "../swiftdata/keys.mustache"
    END
    BEGIN("swiftdata/model")
    #embed "../swiftdata/model.mustache"
    END
    BEGIN("swiftdata/plan")
    #embed "../swiftdata/plan.mustache"
    END
    BEGIN("swiftdata/relations")
    #embed "../swiftdata/relations.mustache"
    END
    BEGIN("swiftdata/store")
    #embed "../swiftdata/store.mustache"
    END
    BEGIN("swiftdata/stored")
    #embed "../swiftdata/stored.mustache"
    END
    BEGIN("swiftdata/version")
    #embed "../swiftdata/version.mustache"
    END

    BEGIN("support/swiftdata/edit")
    #embed "../../Support/Rules/DeleteWalk.swift"
    END
    BEGIN("support/swiftdata/edit")
    #embed "../../Support/Rules/LinkRules.swift"
    END
    BEGIN("support/swiftdata/edit")
    #embed "../../Support/SwiftData/PendingLinks.swift"
    END
    BEGIN("support/swiftdata/edit")
    #embed "../../Support/SwiftData/Edit.swift"
    END
    BEGIN("support/swiftdata/error")
    #embed "../../Support/SwiftData/Error.swift"
    END
    BEGIN("support/swiftdata/graph")
    #embed "../../Support/SwiftData/Graph.swift"
    END
    BEGIN("support/swiftdata/json")
    #embed "../../Support/SwiftData/JSON.swift"
    END
    BEGIN("support/swiftdata/lookups")
    #embed "../../Support/SwiftData/Lookups.swift"
    END
    BEGIN("support/swiftdata/order")
    #embed "../../Support/SwiftData/Order.swift"
    END
    BEGIN("support/swiftdata/relations")
    #embed "../../Support/SwiftData/Relations.swift"
    END
    BEGIN("support/swiftdata/store")
    #embed "../../Support/SwiftData/Store.swift"
    END
    BEGIN("support/swiftdata/store")
    #embed "../../Support/SwiftData/Containers.swift"
    END
    BEGIN("swiftdata/classes")
    #embed "../swiftdata/classes.mustache"
    END
    BEGIN("support/swiftdata/classes")
    #embed "../../Support/SwiftData/Classes.swift"
    END
    BEGIN("swiftdata/constraints")
    #embed "../swiftdata/constraints.mustache"
    END
    BEGIN("support/swiftdata/constraints")
    #embed "../../Support/SwiftData/Constraints.swift"
    END
    BEGIN("swiftdata/steps")
    #embed "../swiftdata/steps.mustache"
    END
    BEGIN("support/swiftdata/own-values")
    #embed "../../Support/SwiftData/OwnValues.swift"
    END
    NO_MORE
};
