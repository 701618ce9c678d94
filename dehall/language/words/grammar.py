"""Function words, and verbs by the part that they play."""

from itertools import product

from dehall.language.words import listed, table, words

NUMBERS = listed("""
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty
""")
NUMBER_VALUES = {word: value for value, word in enumerate(NUMBERS)} | {
    **{
        word: 10 * tens
        for tens, word in enumerate(listed("thirty forty fifty sixty seventy eighty ninety"), 3)
    },
    "dozen": 12,
    "single": 1,
}
MULTITUDES = words("dozens hundred hundreds thousand thousands million millions billion billions")
BOUNDS = {
    "at least": ("at_least", 0),
    "more than": ("at_least", 1),
    "no fewer than": ("at_least", 0),
    "at most": ("at_most", 0),
    "up to": ("at_most", 0),
    "no more than": ("at_most", 0),
    "fewer than": ("at_most", -1),
    "less than": ("at_most", -1),
}
"""The bound that each sets on a number, and what it adds to the number."""
EXACT = words("only exactly just precisely")
ROUGH = words("about around approximately roughly nearly almost over")

DEFINITE = words("the this that these those my your his her its our their both")
POSSESSIVE = words("my your his her its our their")
TAGS = table("""
    DET: the a an this that these those my your his her its our their some any no each every another both
         either neither several many much few a_few a_few_more several_more multiple various numerous all such
          enough;
    PRON: i you he she it we they me him us them something anything nothing everything someone anyone
          somebody anybody everyone everybody nobody none each_other one_another itself himself herself
          themselves mine yours;
    WH: what which who whom whose where when why how how_many how_much how_come;
    BE: is are was were be been being am;
    HAVE: has have had;
    AUX: do does did can could will would shall should may might must;
    NOT: not never;
    THERE: there;
    CONJ: and or but nor & as_well_as plus;
    SUB: if whether because while although though unless since whereas until so so_that as_if as_though
         even_if even_though given_that now_that assuming supposing;
    TO: to;
    PREP: of for with without from at as like than about during after before into onto through throughout
          across along around between among against toward towards past off up down out out_of outside
          outside_of beyond via per despite except besides including such_as along_with together_with
          instead_of rather_than because_of due_to according_to based_on across_from away_from apart_from
          aside_from in_addition_to compared_with compared_to relative_to in_relation_to with_respect_to
          unlike opposite amid;
    ADV: here please also too very really quite just only still even now then currently actually probably
         possibly likely maybe perhaps always often usually sometimes together away nearby again ever
         anywhere somewhere else however overall yet almost exactly rather well more most less least
         outdoors indoors at_all in_total altogether in_addition of_course hey hi hello ok okay yes thanks
         thank_you sorry oh wow um hmm at_least at_most more_than fewer_than less_than no_more_than
         no_fewer_than right_now side_by_side kindly face_down face_up
""")
SPELLINGS = table("""
    what is: whats; where is: wheres; who is: whos; how is: hows; there is: theres; that is: thats;
    is not: isnt; are not: arent; was not: wasnt; do not: dont; does not: doesnt; did not: didnt;
    can not: cant cannot; will not: wont; i am: im; they are: theyre; he is: hes; she is: shes;
    you: u; are: r 're; please: pls plz; what: wat wht; people: ppl; color: colr colur collor;
    the: teh; there: ther thre; frisbee: frisby frizbee; dining: dinning;
    right: rigth rihgt; left: lfet; below: bellow; above: abve; tv: t.v t.v.;
    not: n't; am: 'm; have: 've; will: 'll wo; would: 'd; can: ca; thanks: thx
""")

SIDEWAYS = {
    " ".join(filter(None, (lead, hand.format(side), "of"))): f"to the {side} of"
    for side in ("left", "right")
    for lead, hand in product(
        ("", "to the", "on the", "at the", "towards the"), ("{}", "{} side", "{} hand side", "{}-hand side")
    )
}
PREDICATES = SIDEWAYS | table("""
    above: above higher_than; over: over; below: below lower_than; under: under underneath beneath;
    next to: next_to beside near near_to close_to by alongside adjacent_to at_the_side_of;
    far from: far_from far_away_from;
    on: on upon atop on_top_of on_the_top_of; in: in inside inside_of within;
    in front of: in_front_of infront_of ahead_of; behind: behind in_back_of;
    touching: in_contact_with in_direct_contact_with in_physical_contact_with
""")
"""Prepositions of place, and the predicate of each."""
AT_REST = table(
    "against: against; off: off; far from: away_from; behind: beyond; outside: outside outside_of"
)
"""Prepositions of place only where no verb gives them a motion, as in 'jumps off' or 'looks away from'."""
FASTENING = words("attach connect fasten fix tie chain lock")
DIRECTIONS = listed("to_the_left_of to_the_right_of above below over under")
OPPOSITES = [
    ("to the left of", "to the right of"),
    ("above", "below"),
    ("on", "under"),
    ("over", "under"),
    ("in front of", "behind"),
    ("next to", "far from"),
    ("on", "off"),
]
"""A predicate's opposite is that of the first pair that holds it."""
PLACE_NOUNS = table("""
    on the left: left; on the right: right; at the top: top upper; at the bottom: bottom lower;
    in the middle: middle center centre
""")
PARTICLES = words("up down out off around outside inside by past over along about")

SEEMING = words("appear seem look")
PLACING = words("""
    locate position place situate see show find spot depict picture feature capture display set put keep
    observe scatter arrange
""")
"""As participles these only say that something is there: 'a cup is placed on the table'."""
SHOWING = words("""
    show contain include feature depict capture display have see spot find notice detect showcase portray
    present describe count locate identify
""")
PRESENT = words("visible present there here shown seen pictured anywhere")
STAYING = words("""
    sit stand lie lay rest sleep walk run park perch hang lean kneel crouch graze fly swim float wait jump
    ride ski surf skate drive travel move stop seat mount do play pose dock grow appear remain stay
""")
"""A place after one of these is the place of its subject."""
ACTING = words("""
    hold wear ride carry eat drink touch pull push throw catch kick hit swing cut read use feed pet hug kiss
    chase drive fly walk play watch face cover bite lick sniff brush wash lift board climb pour
""")
"""What one thing can be seen doing to another."""
SAYING = words("""
    think believe suggest indicate say know guess suppose imagine pretend assume wonder mean imply ensure hope
    wish bet confirm tell check verify determine ask seem appear notice agree
""")
SUPPOSING = words("if unless assuming supposing as_if as_though even_if suppose imagine pretend assume wish")
WANTING = words("""
    want need await seek hope wish expect resemble lack miss buy order add remind dream call name replace suit
    mean say spell advertise represent symbolize require prefer
""")
"""What follows these need not be in the picture."""
COMPARING = words("like as than about instead_of rather_than except unlike compared_to because_of due_to")
"""After these, only a definite noun is in the picture."""
COMMANDS = words("""
    describe tell count show find list name identify locate explain give point look check say read write
    caption summarize summarise compare estimate guess imagine suppose pretend assume spot detect provide
    state indicate decide
""")
GENERAL = words("""
    native typically usually generally commonly normally often always known famous invented discovered founded
    built originated originate species mammal reptile marsupial herbivore carnivore omnivore predator
    endangered extinct nocturnal domesticated lifespan average world earth century capital born
    manufactured introduced popular source vitamin protein potassium calorie toxic poisonous venomous
""")
"""Signs that a clause is about the world at large."""
