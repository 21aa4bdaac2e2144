#include "embed.h"

const RelataTemplate *const relataSQLiteTemplates = (const RelataTemplate[]){
    BEGIN("sqlite/enum")
    #embed "../sqlite/enum.mustache"
    END
    BEGIN("sqlite/family")
    #embed "../sqlite/family.mustache"
    END
    BEGIN("sqlite/family-members")
    #embed "../sqlite/family-members.mustache"
    END
    BEGIN("sqlite/family-storage")
    #embed "../sqlite/family-storage.mustache"
    END
    BEGIN("sqlite/fields")
    #embed "../sqlite/fields.mustache"
    END
    BEGIN("sqlite/model")
    #embed "../sqlite/model.mustache"
    END
    BEGIN("sqlite/storage")
    #embed "../sqlite/storage.mustache"
    END
    BEGIN("sqlite/store")
    #embed "../sqlite/store.mustache"
    END
    BEGIN("sqlite/struct")
    #embed "../sqlite/struct.mustache"
    END
    BEGIN("sqlite/constraints")
    #embed "../sqlite/constraints.mustache"
    END
    BEGIN("sqlite/search")
    #embed "../sqlite/search.mustache"
    END
    BEGIN("sqlite/steps")
    #embed "../sqlite/steps.mustache"
    END
    NO_MORE
};
