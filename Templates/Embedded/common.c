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
    NO_MORE
};
