#include "embed.h"

const RelataTemplate *const relataCommonTemplates = (const RelataTemplate[]){
    BEGIN("common/alias")
    #embed "../common/alias.mustache"
    END
    BEGIN("common/classes")
    #embed "../common/classes.mustache"
    END
    BEGIN("common/doc")
    #embed "../common/doc.mustache"
    END
    BEGIN("common/enum")
    #embed "../common/enum.mustache"
    END
    BEGIN("common/factories")
    #embed "../common/factories.mustache"
    END
    BEGIN("common/file")
    #embed "../common/file.mustache"
    END
    BEGIN("common/initializer")
    #embed "../common/initializer.mustache"
    END
    BEGIN("common/struct")
    #embed "../common/struct.mustache"
    END
    BEGIN("support/common/classes")
    #embed "../../Support/Rules/ClassRules.swift"
    END
    BEGIN("common/constraints")
    #embed "../common/constraints.mustache"
    END
    BEGIN("support/common/constraints")
    #embed "../../Support/Rules/Constraints.swift"
    END
    BEGIN("support/common/patterns")
    #embed "../../Support/Rules/Patterns.swift"
    END
    BEGIN("common/steps")
    #embed "../common/steps.mustache"
    END
    BEGIN("common/types")
    #embed "../common/types.mustache"
    END
    BEGIN("support/common/types")
    #embed "../../Support/Rules/RawValues.swift"
    END
    BEGIN("support/common/own-values")
    #embed "../../Support/Rules/OwnValues.swift"
    END
    NO_MORE
};
