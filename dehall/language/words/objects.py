"""Things without life that a photo either has or lacks."""

from dehall.language.words import words

TRANSPORT = words("""
    vehicle car automobile sedan suv jeep taxi cab limousine van minivan truck lorry pickup pickup_truck
    fire_truck firetruck fire_engine ambulance bus double_decker minibus tram trolley streetcar train
    locomotive railcar train_car bicycle bike tricycle motorcycle motorbike motor_bike motor_cycle dirt_bike
    moped scooter tractor trailer bulldozer excavator forklift crane cart wagon carriage stroller wheelchair
    wheelbarrow sled airplane aeroplane air_plane plane jet jetliner airliner aircraft biplane helicopter
    drone rocket balloon hot_air_balloon parachute boat ship sailboat yacht canoe kayak ferry raft speedboat
    jet_ski paddle oar sail anchor buoy wheel tire tyre steering_wheel windshield headlight license_plate
    lifeboat rowboat motorboat tugboat barge submarine gondola catamaran houseboat hovercraft glider blimp
    airship seaplane spaceship spacecraft snowmobile snowplow unicycle rickshaw segway hoverboard camper
    caravan motorhome hatchback minibike chariot sleigh caboose steamroller lawnmower lawn_mower propeller
    handlebar sidecar chairlift ski_lift paddleboard steam_engine single_decker train_engine
""")
_OUTDOORS = words("""
    traffic_light traffic_signal stoplight stop_light street_light streetlight streetlamp lamppost lamp_post
    hydrant fire_hydrant sign stop_sign street_sign billboard banner flag poster parking_meter bench pole
    fence gate railing cone traffic_cone mailbox bus_stop fountain statue sculpture monument tent canopy
    awning swing_set carousel ferris_wheel ramp ladder stairs staircase escalator elevator windmill building
    house cabin hut barn shed tower skyscraper church castle temple lighthouse bridge tunnel pier dock chimney
    roof balcony door window curtain drape blinds fireplace radiator pillar tree bush shrub hedge plant
    potted_plant houseplant house_plant pot_plant flower rose tulip daisy sunflower orchid bouquet cactus
    palm_tree christmas_tree log rock boulder hay cloud moon rainbow snowman nest cage birdhouse signpost
    flagpole bollard barricade guardrail handrail scaffolding manhole overpass gazebo pergola greenhouse
    cottage mansion palace cathedral chapel mosque pagoda pyramid steeple silo igloo kiosk booth doghouse
    kennel treehouse seesaw sandbox bleacher scoreboard goalpost tombstone gravestone obelisk cannon scarecrow
    haystack bale trough beehive birdbath bird_feeder sprinkler planter flowerpot fern vine ivy lily daffodil
    dandelion carnation wreath stump driftwood seaweed seashell coral iceberg glacier volcano cave campfire
    bonfire firewood fireworks solar_panel turbine antenna satellite_dish bike_rack gas_pump footbridge
""")
_INDOORS = words("""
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
    scissors stapler ruler wallet coin key futon bunk beanbag footstool barstool headboard bedspread comforter
    duvet sleeping_bag cot cradle bassinet playpen armoire closet locker sideboard workbench podium lectern
    easel mantel mantelpiece tapestry doormat placemat candlestick candelabra lampshade lightbulb light_bulb
    aquarium fish_tank fishbowl birdcage terrarium hourglass sundial urn hamper wastebasket dustpan plunger
    sponge washcloth tissue bidet jacuzzi showerhead deodorant perfume lotion lipstick mouthwash detergent
    ironing_board clothesline heater treadmill cash_register atm jukebox typewriter turntable record_player
    stereo loudspeaker megaphone amplifier webcam camcorder gamepad modem earbud juicer food_processor
    waffle_iron skylight thermometer microscope stethoscope syringe crutch stretcher clipboard binder folder
    notepad diary postcard brochure paintbrush eraser paperclip display_case hand_dryer ipod
""")
_BELONGINGS = words("""
    bag handbag hand_bag purse backpack back_pack rucksack suitcase luggage luggage_item baggage briefcase
    umbrella parasol cane leash saddle rope chain hose broom mop shovel rake hammer screwdriver wrench drill
    axe gun rifle sword cigarette flashlight binoculars telescope fire_extinguisher toy doll teddy teddy_bear
    stuffed_animal figurine gift ribbon trophy medal guitar piano violin cello drum trumpet saxophone flute
    ball sports_ball soccer_ball tennis_ball beach_ball frisbee kite ski skis ski_pole snowboard snow_board
    skateboard skate_board surfboard surf_board bat baseball_bat baseball_glove mitt racket racquet
    tennis_racket tennis_racquet golf_club hockey_stick net hoop dumbbell trampoline fishing_rod satchel
    duffel tote lunch_box toolbox keychain padlock torch compass cigar ashtray pliers chainsaw pitchfork hoe
    trowel watering_can machete dagger spear pistol shotgun whip lasso harness bridle muzzle pacifier
    mannequin puppet pinata ornament garland confetti streamer board_game chessboard puzzle dice domino
    dartboard yo-yo boomerang pinwheel ukulele banjo harp accordion harmonica clarinet trombone tuba
    tambourine xylophone bagpipe barbell kettlebell javelin puck shuttlecock snorkel snowshoe rollerblade
    roller_skate ice_skate yarn boogie_board
""")
_TABLEWARE = words("""
    bottle jar jug cup mug teacup glass wine_glass wineglass goblet bowl plate platter saucer tray pan
    frying_pan skillet pot lid fork knife spoon teaspoon chopstick spatula ladle whisk tongs straw utensil
    cutting_board thermos flask carafe decanter tumbler canister carton soda_can beer_can tin_can keg wok
    saucepan colander strainer grater peeler corkscrew cleaver rolling_pin skewer toothpick shaker tea_set
    can_opener pizza_cutter
""")
FOOD = words("""
    food food_item fruit banana apple orange lemon lime grape grapefruit strawberry blueberry raspberry berry
    cherry peach pear plum mango pineapple watermelon melon kiwi coconut avocado tangerine vegetable veggie
    broccoli carrot tomato potato onion garlic lettuce cabbage cauliflower spinach celery cucumber pickle corn
    pea bean mushroom pumpkin asparagus olive salad sandwich burger hamburger cheeseburger hot_dog hotdog
    sausage bacon ham steak meat shrimp pizza pasta spaghetti noodle rice soup sushi taco burrito fries
    french_fries egg cheese bread toast bun bagel croissant pretzel pancake waffle cereal donut doughnut cake
    cupcake muffin cookie biscuit pie pastry brownie ice_cream candy popcorn coffee tea milk juice wine beer
    soda apricot nectarine papaya pomegranate cantaloupe blackberry cranberry raisin fig zucchini eggplant
    radish beet turnip artichoke kale parsley basil bell_pepper jalapeno peanut almond walnut pepperoni salami
    meatball meatloaf salmon tuna oyster clam mussel scallop tofu omelet omelette lasagna ravioli macaroni
    dumpling quesadilla tortilla nacho kebab stew curry casserole quiche coleslaw oatmeal porridge yogurt
    pudding baguette breadstick cracker scone crepe cheesecake macaron eclair marshmallow lollipop popsicle
    sundae ketchup mustard mayonnaise smoothie milkshake lemonade cocktail champagne whiskey latte cappuccino
    espresso beef butter soft_drink onion_ring orange_juice
""")
_ON_THE_BODY = words("""
    beard mustache moustache tattoo goatee ponytail dreadlock wig
""")
OBJECTS = TRANSPORT | _OUTDOORS | _INDOORS | _BELONGINGS | _TABLEWARE | FOOD | _ON_THE_BODY
