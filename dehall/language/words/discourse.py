"""Words that frame, judge or advise, and so say nothing that a picture could belie."""

from dehall.language.words import words

OPINIONS = words("""
    beautiful lovely pretty cute adorable charming delightful gorgeous stunning striking impressive majestic
    elegant stylish nice good great fine wonderful amazing awesome fantastic excellent perfect ideal ugly bad
    awful terrible boring dull interesting fascinating intriguing captivating appealing attractive pleasant
    enjoyable delicious tasty appetizing cozy cosy comfortable inviting welcoming peaceful serene tranquil
    relaxing picturesque scenic lively exciting fun funny whimsical heartwarming memorable unique special
    remarkable dramatic useful helpful convenient suitable favorite favourite best better worth important
    handsome graceful iconic idyllic breathtaking eye-catching relaxed
""")
MOODS = words("""
    atmosphere ambiance ambience mood vibe feel feeling sense impression aesthetic charm appeal beauty
    character experience composition doubt
""")
JUDGED = words("choice option place spot way day moment addition touch example sight")
"""With an opinion before them, these add nothing to it: 'a good choice'."""
FRAMES = words("""
    description summary overview analysis breakdown answer question detail element feature object item thing
    subject focus content observation context conclusion main primary key notable additional general overall
    brief detailed quick following visual other
""")
"""What a reply calls itself and its sections."""
HEADINGS = FRAMES | words("""
    setting location environment background foreground lighting weather color colour style position action
    activity appearance caption note tip alt text title label tag name type category attribute time
""")
"""Before a colon, or alone on a line, these only announce what follows."""
FILLERS = words("""
    here please also too very really quite just only still even now then currently actually probably possibly
    likely maybe perhaps anywhere somewhere else however overall yet exactly rather well more most at_all
    in_total altogether in_addition of_course hey hi hello ok okay yes thanks thank_you sorry oh wow um hmm
    right_now sure certainly absolutely definitely clearly additionally furthermore moreover finally lastly
    firstly secondly meanwhile specifically notably apparently seemingly potentially presumably indeed
    prominently mainly primarily either so first second third true null present visible shown pictured
    mentioned aforementioned
""")
HEDGES = words("possibly probably likely maybe perhaps may might could")
ADVISING = words("""
    hope recommend suggest advise love like enjoy want need wish prefer know ask try consider apologize
    apologise help assist let appreciate wonder understand
""")
"""What 'I' or 'you' do in a remark that is not about the picture."""
REMARKING = words("""
    add create make give provide evoke contribute ensure allow emphasize highlight enhance lend offer convey
""")
"""As participles these can open a comment: ', adding to its charm'."""
POINTING = words("look note notice see observe spot behold meet")
"""As commands these say that something is there."""
FALSITY = words("false wrong untrue incorrect inaccurate mistake mistaken lie doubt deny unlikely impossible")
TRUTH = words("true correct right accurate case think believe say seem appear look")
"""With 'not', these deny the clause that follows. Other words, such as 'sure', only leave it open."""
DENIALS = words("""
    not never no neither none nobody nothing zero without lack lacks lacking hardly scarcely absent missing
    instead_of rather_than except false untrue
""")
"""A small model overlooks these, so it cannot vouch for a clause that has one."""
SEEING = words("see spot count find notice observe identify recognize recognise discern detect")
