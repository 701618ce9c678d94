"""Nouns, by what a photo can show of them."""

from dehall.language.words import words

PEOPLE = words("""
    person man woman boy girl child kid baby toddler infant teenager teen adult lady guy gentleman human
    individual human_being youngster player skier snowboarder surfer skateboarder skater rider cyclist biker
    bicyclist motorcyclist pedestrian passenger spectator worker chef cook waiter waitress bride groom soldier
    policeman policewoman officer police_officer firefighter fireman athlete batter catcher pitcher umpire
    referee goalkeeper goalie jockey runner jogger swimmer hiker climber dancer singer musician driver pilot
    vendor customer shopper tourist traveler traveller student teacher doctor nurse farmer fisherman cowboy
    clown businessman businesswoman onlooker bystander commuter mother father mom dad grandmother
    grandfather astronaut barber baker golfer sailor dude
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
    dalmatian german_shepherd chihuahua collie dachshund corgi pit_bull tabby hedgehog
""")
CLOTHES = words("""
    shirt t-shirt tshirt tee_shirt blouse sweater sweatshirt hoodie jacket coat raincoat vest suit tuxedo
    dress gown skirt pants trousers jeans shorts leggings pajamas uniform jersey apron robe costume wetsuit
    wet_suit swimsuit bathing_suit bikini tank_top tie necktie bow_tie bowtie scarf hat cap beanie helmet
    hard_hat crown headband bandana veil mask glove mitten sock shoe sneaker boot sandal slipper flip_flop
    high_heel belt eyeglasses sunglasses spectacles goggles watch wristwatch necklace bracelet earring collar
    life_jacket life_vest bib diaper headphones earphones headset overalls cape blazer
""")
THINGS = (
    PEOPLE
    | ANIMALS
    | CLOTHES
    | words("""
    vehicle car automobile sedan suv jeep taxi cab limousine van minivan truck lorry pickup pickup_truck
    fire_truck firetruck fire_engine ambulance bus double_decker minibus tram trolley streetcar train
    locomotive railcar train_car bicycle bike tricycle motorcycle motorbike motor_bike motor_cycle dirt_bike
    moped scooter tractor trailer bulldozer excavator forklift crane cart wagon carriage stroller wheelchair
    wheelbarrow sled airplane aeroplane air_plane plane jet jetliner airliner aircraft biplane helicopter
    drone rocket balloon hot_air_balloon parachute boat ship sailboat yacht canoe kayak ferry raft speedboat
    jet_ski paddle oar sail anchor buoy wheel tire tyre steering_wheel windshield headlight license_plate
    traffic_light traffic_signal stoplight stop_light street_light streetlight streetlamp lamppost lamp_post
    hydrant fire_hydrant sign stop_sign street_sign billboard banner flag poster parking_meter bench pole
    fence gate railing cone traffic_cone mailbox bus_stop fountain statue sculpture monument tent canopy
    awning swing_set carousel ferris_wheel ramp ladder stairs staircase escalator elevator windmill
    building house cabin hut barn shed tower skyscraper church castle temple lighthouse bridge tunnel pier
    dock chimney roof balcony door window curtain drape blinds fireplace radiator pillar tree bush shrub hedge
    plant potted_plant houseplant house_plant pot_plant flower rose tulip daisy sunflower orchid bouquet
    cactus palm_tree christmas_tree log rock boulder hay cloud moon rainbow snowman nest cage birdhouse
    furniture chair armchair stool high_chair couch sofa loveseat recliner ottoman bed crib mattress table
    dining_table dinner_table dining_room_table coffee_table desk nightstand night_stand dresser wardrobe
    cabinet cupboard drawer shelf bookshelf bookcase counter countertop lamp lantern chandelier candle mirror
    rug carpet mat pillow cushion blanket quilt towel tablecloth napkin painting picture_frame clock
    alarm_clock vase basket box crate barrel bucket bin trash_can garbage_can dumpster hammock whiteboard
    blackboard chalkboard calendar map globe toilet urinal sink basin washbasin bathtub bath_tub tub shower
    faucet toilet_paper paper_towel soap shampoo toothbrush tooth_brush toothpaste hairbrush brush comb razor
    hair_dryer hair_drier hairdryer blow_dryer appliance refrigerator fridge freezer oven stove stovetop
    microwave microwave_oven toaster toaster_oven blender mixer kettle teapot coffee_maker coffee_machine
    dishwasher washing_machine vending_machine sewing_machine vacuum_cleaner air_conditioner ceiling_fan grill
    tv television tv_set television_set monitor screen computer laptop laptop_computer notebook tablet ipad
    keyboard mouse computer_mouse mouse_pad printer projector remote remote_control controller joystick
    console phone cell_phone cellphone mobile_phone smartphone smart_phone iphone telephone tripod microphone
    radio cable cord charger robot calculator book magazine newspaper envelope pen pencil marker crayon
    scissors stapler ruler wallet coin key bag handbag hand_bag purse backpack back_pack rucksack suitcase
    luggage luggage_item baggage briefcase umbrella parasol cane leash saddle rope chain hose broom mop shovel
    rake hammer screwdriver wrench drill axe gun rifle sword cigarette flashlight binoculars telescope
    fire_extinguisher toy doll teddy teddy_bear stuffed_animal figurine gift ribbon trophy medal guitar piano
    violin cello drum trumpet saxophone flute ball sports_ball soccer_ball tennis_ball beach_ball frisbee kite
    ski skis ski_pole snowboard snow_board skateboard skate_board surfboard surf_board bat baseball_bat
    baseball_glove mitt racket racquet tennis_racket tennis_racquet golf_club hockey_stick net hoop dumbbell
    trampoline fishing_rod bottle jar jug cup mug teacup glass wine_glass wineglass goblet bowl plate platter
    saucer tray pan frying_pan skillet pot lid fork knife spoon teaspoon chopstick spatula ladle whisk tongs
    straw utensil cutting_board food food_item fruit banana apple orange lemon lime grape grapefruit
    strawberry blueberry raspberry berry cherry peach pear plum mango pineapple watermelon melon kiwi coconut
    avocado tangerine vegetable veggie broccoli carrot tomato potato onion garlic lettuce cabbage cauliflower
    spinach celery cucumber pickle corn pea bean mushroom pumpkin asparagus olive salad sandwich burger
    hamburger cheeseburger hot_dog hotdog sausage bacon ham steak meat shrimp pizza pasta spaghetti noodle
    rice soup sushi taco burrito fries french_fries egg cheese bread toast bun bagel croissant pretzel pancake
    waffle cereal donut doughnut cake cupcake muffin cookie biscuit pie pastry brownie ice_cream candy popcorn
    coffee tea milk juice wine beer soda beard mustache moustache tattoo
""")
)
"""What a photo either has or lacks."""

SCENERY = words("""
    beach ocean sea lake river pond waterfall pool swimming_pool mountain forest desert snow sand grass lawn
    road street highway sidewalk runway kitchen bathroom bedroom living_room
""")
"""Surroundings that a photo either has or lacks, but that no box bounds."""

SETTINGS = words("""
    sky ground floor wall ceiling water field hill slope park garden yard backyard room dining_room office
    classroom restaurant cafe bar shop store market station airport platform track path trail pavement
    crosswalk intersection parking_lot court stadium playground farm zoo pasture meadow woods jungle city town
    village shore coast harbor harbour island wave dirt mud garage porch patio deck hallway enclosure land
    fire smoke ice light shadow reflection crowd family team seat board container dish drink meal dessert
    sauce topping paper clothes clothing outfit equipment gear device machine tool instrument camera engine
    handle label logo tag button leaf branch stick stone post fan speaker baseball football basketball
    volleyball graffiti sun home_plate rain_shower
""")
PARTS = words("""
    hand head face eye ear nose mouth lip tooth tongue hair neck shoulder arm elbow wrist finger thumb chest
    belly lap leg knee foot toe body skin fur feather tail paw wing beak horn tusk trunk mane hoof whisker
""")
"""Like settings, these can be seen, but are too vague, small or often cropped to dispute in passing."""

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
KINDS = words("kind type sort breed species brand")
DEPICTIONS = words("""
    painting drawing statue sculpture poster mural sketch figurine model replica logo tattoo shape shadow
    silhouette carving illustration print absence lack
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
    scissors skis pants trousers jeans shorts leggings pajamas eyeglasses sunglasses spectacles
    goggles headphones earphones overalls binoculars tongs stairs blinds fries french_fries clothes cattle
    woods surroundings
""")
SAME_IN_PLURAL = words("sheep deer fish goldfish moose bison elk aircraft species shrimp jellyfish starfish")
MASS = words("""
    grass water snow sand hay dirt mud ice smoke food broccoli lettuce spinach celery cauliflower asparagus
    garlic corn rice pasta spaghetti soup sushi bread toast cheese meat bacon ham cereal popcorn coffee tea
    milk juice wine beer soda candy ice_cream furniture luggage baggage equipment gear clothing soap shampoo
    toothpaste paper hair fur graffiti land rain traffic money jewelry trash garbage
""")
