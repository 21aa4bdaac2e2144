/// The letters of the Latin, Greek, Cyrillic and Arabic scripts without their accents.
///
/// The standard library cannot decompose text, and a table of our own keeps a search index the same on every system.
enum Diacritics {
    /// Each word is a letter and then its accented forms: those that Unicode decomposes to it, and those with a stroke.
    private static let forms: String = """
        AÀÁÂÃÄÅĀĂĄǍǞǠǺȀȂȦḀẠẢẤẦẨẪẬẮẰẲẴẶ BḂḄḆ CÇĆĈĊČḈ DĎḊḌḎḐḒĐ EÈÉÊËĒĔĖĘĚȄȆȨḔḖḘḚḜẸẺẼẾỀỂỄỆ FḞ GĜĞĠĢǦǴḠ HĤȞḢḤḦḨḪĦ
        IÌÍÎÏĨĪĬĮİǏȈȊḬḮỈỊ JĴ KĶǨḰḲḴ LĹĻĽḶḸḺḼŁ MḾṀṂ NÑŃŅŇǸṄṆṈṊ OÒÓÔÕÖŌŎŐƠǑǪǬȌȎȪȬȮȰṌṎṐṒỌỎỐỒỔỖỘỚỜỞỠỢØǾ PṔṖ RŔŖŘȐȒṘṚṜṞ
        SŚŜŞŠȘṠṢṤṦṨ TŢŤȚṪṬṮṰŦ UÙÚÛÜŨŪŬŮŰŲƯǓǕǗǙǛȔȖṲṴṶṸṺỤỦỨỪỬỮỰ VṼṾ WŴẀẂẄẆẈ XẊẌ YÝŶŸȲẎỲỴỶỸ ZŹŻŽẐẒẔ
        aàáâãäåāăąǎǟǡǻȁȃȧḁạảấầẩẫậắằẳẵặ bḃḅḇ cçćĉċčḉ dďḋḍḏḑḓđ eèéêëēĕėęěȅȇȩḕḗḙḛḝẹẻẽếềểễệ fḟ gĝğġģǧǵḡ hĥȟḣḥḧḩḫẖħ
        iìíîïĩīĭįǐȉȋḭḯỉịı jĵǰ kķǩḱḳḵ lĺļľḷḹḻḽł mḿṁṃ nñńņňǹṅṇṉṋ oòóôõöōŏőơǒǫǭȍȏȫȭȯȱṍṏṑṓọỏốồổỗộớờởỡợøǿ pṕṗ rŕŗřȑȓṙṛṝṟ
        sśŝşšșṡṣṥṧṩ tţťțṫṭṯṱẗŧ uùúûüũūŭůűųưǔǖǘǚǜȕȗṳṵṷṹṻụủứừửữự vṽṿ wŵẁẃẅẇẉẘ xẋẍ yýÿŷȳẏẙỳỵỷỹ zźżžẑẓẕ ÆǢǼ æǣǽ ſẛ ƷǮ ʒǯ
        ΑἈἉἊἋἌἍἎἏᾈᾉᾊᾋᾌᾍᾎᾏᾸᾹᾺ\u{1FBB}ᾼΆ ΕἘἙἚἛἜἝῈ\u{1FC9}Έ ΗἨἩἪἫἬἭἮἯᾘᾙᾚᾛᾜᾝᾞᾟῊ\u{1FCB}ῌΉ ΙἸἹἺἻἼἽἾἿῘῙῚ\u{1FDB}ΊΪ
        ΟὈὉὊὋὌὍῸ\u{1FF9}Ό ΡῬ ΥὙὛὝὟῨῩῪ\u{1FEB}ΎΫ ΩὨὩὪὫὬὭὮὯᾨᾩᾪᾫᾬᾭᾮᾯῺ\u{1FFB}ῼΏ αἀἁἂἃἄἅἆἇὰ\u{1F71}ᾀᾁᾂᾃᾄᾅᾆᾇᾰᾱᾲᾳᾴᾶᾷά
        εἐἑἒἓἔἕὲ\u{1F73}έ ηἠἡἢἣἤἥἦἧὴ\u{1F75}ᾐᾑᾒᾓᾔᾕᾖᾗῂῃῄῆῇή ιἰἱἲἳἴἵἶἷὶ\u{1F77}ῐῑῒ\u{1FD3}ῖῗΐίϊ οὀὁὂὃὄὅὸ\u{1F79}ό ρῤῥ
        υὐὑὒὓὔὕὖὗὺ\u{1F7B}ῠῡῢ\u{1FE3}ῦῧΰϋύ ωὠὡὢὣὤὥὦὧὼ\u{1F7D}ᾠᾡᾢᾣᾤᾥᾦᾧῲῳῴῶῷώ ϒϓϔ ІЇ АӐӒ ГЃ ЕЀЁӖ ЖӁӜ ЗӞ ИЍЙӢӤ КЌ ОӦ
        УЎӮӰӲ ЧӴ ЫӸ ЭӬ аӑӓ гѓ еѐёӗ жӂӝ зӟ ийѝӣӥ кќ оӧ уўӯӱӳ чӵ ыӹ эӭ ії ѴѶ ѵѷ ӘӚ әӛ ӨӪ өӫ
        \u{627}\u{622}\u{623}\u{625} \u{648}\u{624} \u{64A}\u{626} \u{6D5}\u{6C0} \u{6C1}\u{6C2} \u{6D2}\u{6D3}
        """

    private static let bareLetters: [Unicode.Scalar: Unicode.Scalar] = {
        var letters: [Unicode.Scalar: Unicode.Scalar] = [:]
        for word in forms.unicodeScalars.split(whereSeparator: { $0 == " " || $0 == "\n" }) {
            for form in word.dropFirst() { letters[form] = word.first }
        }
        return letters
    }()

    static func removed(from text: String) -> String {
        guard !text.isASCII else { return text }
        var bare = ""
        for scalar in text.unicodeScalars where !isAccent(scalar) {
            bare.unicodeScalars.append(scalar.isASCII ? scalar : bareLetters[scalar] ?? scalar)
        }
        return bare
    }

    /// Other marks, such as the vowel signs of Devanagari and Thai, are letters to their readers.
    private static func isAccent(_ scalar: Unicode.Scalar) -> Bool {
        switch scalar.value {
        case 0x300...0x36F, 0x1AB0...0x1AFF, 0x1DC0...0x1DFF, 0xFE20...0xFE2F, 0x64B...0x65F, 0x670: true
        case 0x591...0x5C7: scalar.properties.generalCategory == .nonspacingMark
        default: false
        }
    }
}
