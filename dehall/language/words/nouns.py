"""Nouns, by what a photo can show of them."""

from dehall.language.words import words
from dehall.language.words.objects import OBJECTS

PEOPLE = words("""
    person man woman boy girl child kid baby toddler infant teenager teen adult lady guy gentleman human
    individual human_being youngster player skier snowboarder surfer skateboarder skater rider cyclist biker
    bicyclist motorcyclist pedestrian passenger spectator worker chef cook waiter waitress bride groom soldier
    policeman policewoman officer police_officer firefighter fireman athlete batter catcher pitcher umpire
    referee goalkeeper goalie jockey runner jogger swimmer hiker climber dancer singer musician driver pilot
    vendor customer shopper tourist traveler traveller student teacher doctor nurse farmer fisherman cowboy
    clown businessman businesswoman onlooker bystander commuter mother father mom dad grandmother grandfather
    astronaut barber baker golfer sailor dude schoolboy schoolgirl sportsman workman repairman mailman
    salesman horseman cameraman cowgirl cop sheriff lifeguard paramedic mechanic plumber carpenter gardener
    cashier bartender barista butcher clerk priest monk nun ballerina gymnast acrobat juggler magician
    guitarist drummer pianist violinist cheerleader wrestler diver skydiver kayaker rower sunbather beachgoer
    zookeeper bridesmaid grandma grandpa son daughter wife husband coach conductor employee racer
""")
OFTEN_UNSEEN = words("driver pilot chef cook baker farmer")
"""People whose work can be in a photo without them."""
ANIMALS = words("""
    animal pet dog puppy pup doggy cat kitten kitty horse pony foal cow bull calf ox cattle sheep lamb ram
    goat pig piglet donkey mule camel llama alpaca elephant bear polar_bear panda cub zebra giraffe lion tiger
    leopard cheetah wolf fox deer moose elk antelope gazelle buffalo bison yak rhino rhinoceros hippo
    hippopotamus monkey ape gorilla chimpanzee kangaroo koala rabbit bunny squirrel rat hamster guinea_pig
    raccoon otter seal sea_lion dolphin whale shark fish goldfish crab lobster octopus jellyfish starfish
    turtle tortoise frog snake lizard crocodile alligator dinosaur dragon unicorn bird duck duckling goose
    swan chicken hen rooster turkey pigeon dove seagull gull eagle hawk owl parrot parakeet crow raven sparrow
    robin penguin flamingo peacock ostrich pelican heron stork hummingbird woodpecker insect bee butterfly
    spider ant ladybug snail poodle labrador retriever golden_retriever terrier bulldog beagle husky pug
    dalmatian german_shepherd chihuahua collie dachshund corgi pit_bull tabby hedgehog warthog boar hog
    wildebeest impala reindeer caribou hyena coyote jaguar panther cougar lynx baboon orangutan chimp lemur
    sloth meerkat beaver badger skunk chipmunk ferret porcupine armadillo wallaby walrus manatee orca stingray
    squid eel seahorse koi toad iguana gecko chameleon scorpion beetle caterpillar dragonfly grasshopper moth
    wasp worm vulture falcon toucan macaw cockatoo canary finch magpie puffin egret emu pheasant quail
    rottweiler greyhound spaniel
""")
CLOTHES = words("""
    shirt t-shirt tshirt tee_shirt blouse sweater sweatshirt hoodie jacket coat raincoat vest suit tuxedo
    dress gown skirt pants trousers jeans shorts leggings pajamas uniform jersey apron robe costume wetsuit
    wet_suit swimsuit bathing_suit bikini tank_top tie necktie bow_tie bowtie scarf hat cap beanie helmet
    hard_hat crown headband bandana veil mask glove mitten sock shoe sneaker boot sandal slipper flip_flop
    high_heel belt eyeglasses sunglasses spectacles goggles watch wristwatch necklace bracelet earring collar
    life_jacket life_vest bib diaper headphones earphones headset overalls cape blazer cardigan turtleneck
    parka overcoat poncho cloak shawl kimono sari tutu leotard jumpsuit tracksuit sweatpants snowsuit
    spacesuit bathrobe nightgown kilt turban hijab beret fedora sombrero visor tiara earmuffs wristband
    armband suspenders stocking loafer swim_trunks knee_pad
""")
THINGS = PEOPLE | ANIMALS | CLOTHES | OBJECTS
"""What a photo either has or lacks."""

SCENERY = words("""
    beach ocean sea lake river pond waterfall pool swimming_pool mountain forest desert snow sand grass lawn
    road street highway sidewalk runway kitchen bathroom bedroom living_room
""")
"""Surroundings that a photo either has or lacks, but that no box bounds."""

VENUES = words("""
    park garden backyard dining_room office classroom restaurant cafe shop store market station airport
    parking_lot court stadium playground farm zoo pasture meadow field woods jungle city village harbor
    harbour garage porch patio hallway library museum gym gymnasium hospital laboratory factory warehouse
    supermarket bakery cafeteria diner pub mall theater theatre cinema lobby basement attic restroom arena
    racetrack rink skatepark campsite cemetery graveyard junkyard marina alley orchard vineyard savanna
    savannah grassland rainforest swamp canyon countryside
""")
"""Where a photo was taken."""

EXPANSES = VENUES | words("""
    sky ground floor wall ceiling water hill slope yard room bar platform track path trail pavement
    intersection town shore coast wave dirt mud deck enclosure land smoke ice light shadow reflection
    rain_shower
""")
"""What lies all around, so that a box says little of where it is."""

SETTINGS = EXPANSES | words("""
    crosswalk island fire crowd family team seat board container dish drink meal dessert sauce topping paper
    clothes clothing outfit equipment gear device machine tool instrument camera engine handle label logo tag
    button leaf branch stick stone post fan speaker baseball football basketball volleyball graffiti sun
    home_plate sheet tile wallpaper icing frosting
""")
SUPPORTS = words("""
    table desk counter countertop shelf nightstand dresser bed mattress couch sofa bench chair armchair stool
    ottoman rug carpet mat blanket plate platter tray bowl board sink stove
""")
"""What things are put on or in."""

PARTS = words("""
    hand head face eye ear nose mouth lip tooth tongue hair neck shoulder arm elbow wrist finger thumb chest
    belly lap leg knee foot toe body skin fur feather tail paw wing beak horn tusk trunk mane hoof whisker
""")
"""Like settings, these can be seen, but are too vague, small or often cropped to dispute in passing."""

PIECES = words("""
    wheel tire tyre windshield headlight license_plate propeller handlebar door window balcony roof gate fence
    stairs drawer shelf cabinet cupboard bunk counter camera screen cushion shoe boot sock glove sleeve pocket
""")
"""In 'the front door' or 'the top shelf', the place is on a larger thing and not in the picture."""

PICTURES = words("""
    image picture photo photograph pic img shot snapshot scene frame view screenshot close-up closeup close_up
    selfie
""")
REGIONS = words("""
    left right top bottom middle center centre side corner edge front back rear background foreground distance
    end half part area region spot place position location direction surface inside outside air row line
    surroundings vicinity
""")
ABSTRACT = words("""
    thing object item stuff something anything nothing everything someone anyone somebody anybody everyone
    one other color colour shade size shape material pattern texture style design brand model make kind type
    sort breed species name age number amount count total time day night morning afternoon evening year month
    week hour minute moment season weather temperature mood atmosphere emotion expression feeling idea reason
    purpose way chance problem difference relationship contact evidence indication danger risk activity action
    event game match sport trick job work use condition state setting environment world life fun lot question
    answer detail story meaning caption description word letter text writing language country price cost
    weight height length width speed distance lighting sense focus presence need possibility point situation
    space mistake error issue damage theme subject content context nature gender hue
""")
COLLECTIONS = words("""
    group bunch herd flock crowd pack pile stack row line set collection assortment variety array number lot
    lots plenty couple pair total team family fleet cluster handful dozens hundreds slice piece
    bit loaf bed sea kind type sort breed species brand
""")
"""Before 'of' these measure or classify the next noun, which is the thing meant."""
COLLECTIVES = words("group bunch herd flock crowd pack row line team family fleet collection array cluster")
"""Before 'of' and a plural, these say that there are at least two."""
KINDS = words("kind type sort breed species brand")
DEPICTIONS = words("""
    painting drawing statue sculpture poster mural sketch figurine model replica logo tattoo shape shadow
    silhouette carving illustration print absence lack size
""")
"""What follows these and 'of' need not itself be there."""
IMITATIONS = words("""
    toy model miniature stuffed plush fake cartoon lego origami inflatable rubber paper gummy rocking
""")
SURFACES = words("""
    table dining_table desk bed couch sofa plate tray counter shelf bench building bus train truck car pizza
    cake screen boat plane airplane
""")
"""'On the left side of' one of these may mean on it, not beside it."""

ALWAYS_PLURAL = words("""
    scissors skis pants trousers jeans shorts leggings pajamas eyeglasses sunglasses spectacles goggles
    headphones earphones overalls binoculars tongs stairs blinds fries french_fries clothes cattle woods
    surroundings sweatpants earmuffs suspenders pliers fireworks dice swim_trunks
""")
SAME_IN_PLURAL = words("sheep deer fish goldfish moose bison elk aircraft species shrimp jellyfish starfish")
MASS = words("""
    grass water snow sand hay dirt mud ice smoke food broccoli lettuce spinach celery cauliflower asparagus
    garlic corn rice pasta spaghetti soup sushi bread toast cheese meat bacon ham cereal popcorn coffee tea
    milk juice wine beer soda candy ice_cream furniture luggage baggage equipment gear clothing soap shampoo
    toothpaste paper hair fur graffiti land rain traffic money jewelry trash garbage scaffolding ivy driftwood
    seaweed coral firewood deodorant perfume lotion lipstick mouthwash detergent confetti yarn kale parsley
    basil pepperoni salami meatloaf salmon tuna tofu lasagna ravioli macaroni stew curry coleslaw oatmeal
    porridge yogurt pudding ketchup mustard mayonnaise lemonade champagne whiskey beef butter
    icing frosting wallpaper orange_juice gravel soil moss mulch rubble debris litter foliage vegetation fog
    mist steam dust rust asphalt flour sugar salt laundry machinery cargo ammunition bedding cutlery
""")
