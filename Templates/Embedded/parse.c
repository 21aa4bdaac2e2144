#include "embed.h"

const RelataTemplate *const relataParseTemplates = (const RelataTemplate[]){
    BEGIN("parse/cloud")
    #embed "../parse/cloud.mustache"
    END
    BEGIN("parse/definitions")
    #embed "../parse/definitions.mustache"
    END
    BEGIN("parse/model")
    #embed "../parse/model.mustache"
    END
    BEGIN("parse/namespace")
    #embed "../parse/namespace.mustache"
    END
    BEGIN("parse/relations")
    #embed "../parse/relations.mustache"
    END
    BEGIN("parse/side")
    #embed "../parse/side.mustache"
    END
    BEGIN("parse/store")
    #embed "../parse/store.mustache"
    END
    BEGIN("parse/struct")
    #embed "../parse/struct.mustache"
    END

    BEGIN("support/parse/client")
    #embed "../../Support/Parse/Client.swift"
    END
    BEGIN("support/parse/cloud")
    #embed "../../Support/Parse/triggers.js"
    END
    BEGIN("support/parse/cloud-deletes")
    #embed "../../Support/Parse/deletes.js"
    END
    BEGIN("support/parse/cloud-permissions")
    #embed "../../Support/Parse/permissions.js"
    END
    BEGIN("support/parse/deleting")
    #embed "../../Support/Rules/DeleteWalk.swift"
    END
    BEGIN("support/parse/deleting")
    #embed "../../Support/Parse/Deleting.swift"
    END
    BEGIN("support/parse/handles")
    #embed "../../Support/Parse/Handles.swift"
    END
    BEGIN("support/parse/linking")
    #embed "../../Support/Parse/Linking.swift"
    END
    BEGIN("support/parse/namespace")
    #embed "../../Support/Parse/Shared.swift"
    END
    BEGIN("support/parse/object")
    #embed "../../Support/Parse/Object.swift"
    END
    BEGIN("support/parse/properties")
    #embed "../../Support/Parse/Properties.swift"
    END
    BEGIN("support/parse/queries")
    #embed "../../Support/Parse/Queries.swift"
    END
    BEGIN("support/parse/queries")
    #embed "../../Support/Parse/Conditions.swift"
    END
    BEGIN("support/parse/queries")
    #embed "../../Support/Parse/Combinations.swift"
    END
    BEGIN("support/parse/queries")
    #embed "../../Support/Parse/Paging.swift"
    END
    BEGIN("support/parse/queries")
    #embed "../../Support/Parse/Operations.swift"
    END
    BEGIN("support/parse/relations")
    #embed "../../Support/Parse/Relations.swift"
    END
    BEGIN("support/parse/saving")
    #embed "../../Support/Parse/Saving.swift"
    END
    BEGIN("support/parse/store")
    #embed "../../Support/Parse/Store.swift"
    END
    BEGIN("support/parse/user")
    #embed "../../Support/Parse/User.swift"
    END
    BEGIN("support/parse/values")
    #embed "../../Support/Parse/Values.swift"
    END
    BEGIN("support/parse/classes")
    #embed "../../Support/Parse/Classes.swift"
    END
    BEGIN("parse/constraints")
    #embed "../parse/constraints.mustache"
    END
    BEGIN("support/parse/constraints")
    #embed "../../Support/Parse/Constraints.swift"
    END
    BEGIN("support/parse/own-values")
    #embed "../../Support/Parse/OwnValues.swift"
    END
    BEGIN("support/parse/cloud-constraints")
    #embed "../../Support/Parse/constraints.js"
    END
    NO_MORE
};
