// Each template is three lines, because a macro cannot hold a directive:
//
//     BEGIN("folder/name")
//     #embed "../folder/name.mustache"
//     END
//
// A file in Support goes under "support/" and the name of its template. Files under one name are joined in this order.

#include "RelataTemplates.h"

#pragma clang diagnostic ignored "-Wc23-extensions"

#define BEGIN(name) {name, (const unsigned char[]){
#define END , 0}},
#define NO_MORE {0, 0}
