"""How everyday nouns stand to the classes of a detector trained on COCO. A plus joins several classes."""

from dehall.language.words import listed, table

SAME = table("""
    person: human human_being individual someone somebody anyone anybody; bicycle: pushbike cycle;
    bicycle+motorcycle: bike; car: automobile auto; motorcycle: motorbike motor_bike motor_cycle;
    airplane: plane aeroplane air_plane; truck: lorry; traffic light: traffic_signal stoplight stop_light;
    fire hydrant: hydrant; cow: cattle; backpack: back_pack rucksack; handbag: purse hand_bag; tie: necktie;
    skis: ski; snowboard: snow_board; sports ball: ball; baseball bat: bat; baseball glove: mitt;
    skateboard: skate_board; surfboard: surf_board; tennis racket: racket racquet tennis_racquet;
    wine glass: wineglass; hot dog: hotdog; donut: doughnut; couch: sofa; dining table: dinner_table;
    potted plant: houseplant house_plant pot_plant; tv: television tv_set television_set;
    laptop: laptop_computer notebook_computer; mouse: computer_mouse; remote: remote_control tv_remote;
    keyboard: computer_keyboard; cell phone: cellphone mobile_phone smartphone smart_phone mobile;
    microwave: microwave_oven; refrigerator: fridge; teddy bear: teddy teddybear;
    hair drier: hair_dryer hairdryer blow_dryer; toothbrush: tooth_brush
""")
GROUPS = table("""
    bird+cat+dog+horse+sheep+cow+elephant+bear+zebra+giraffe: animal; cat+dog+bird: pet;
    bicycle+car+motorcycle+airplane+bus+train+truck+boat: vehicle; banana+apple+orange: fruit;
    broccoli+carrot: vegetable veggie; chair+couch+bed+dining table+bench: furniture;
    banana+apple+sandwich+orange+broccoli+carrot+hot dog+pizza+donut+cake: food;
    microwave+oven+toaster+refrigerator: appliance; fork+knife+spoon: utensil cutlery silverware;
    airplane: aircraft
""")
NARROWER = table("""
    dog: puppy pup doggy poodle labrador retriever terrier bulldog beagle husky pug dalmatian german_shepherd
         chihuahua collie dachshund corgi pit_bull;
    cat: kitten kitty tabby; horse: pony foal; cow: bull ox; sheep: lamb ram; bear: polar_bear grizzly;
    bird: duck duckling goose swan hen rooster pigeon dove seagull gull eagle hawk owl parrot parakeet crow
          raven sparrow robin penguin flamingo peacock ostrich pelican heron stork hummingbird woodpecker;
    car: taxi cab sedan limousine; car+truck: suv jeep; truck: pickup firetruck fire_engine;
    bus: double_decker single_decker minibus; train: locomotive train_engine; motorcycle: moped dirt_bike;
    airplane: jet jetliner airliner biplane; boat: ship sailboat yacht canoe kayak ferry speedboat;
    cup: mug teacup; chair: armchair; chair+couch: recliner; couch: loveseat; umbrella: parasol;
    tie: bowtie; spoon: teaspoon; cell phone: iphone; sandwich: burger hamburger cheeseburger;
    cake: cupcake; orange: tangerine; toaster+oven+microwave: toaster_oven
""")
RELATED = table("""
    dining table: table desk coffee_table; tv+laptop: monitor screen computer; potted plant: plant;
    car+truck: van minivan ambulance; cup+wine glass: glass goblet; handbag+backpack+suitcase: bag luggage
    luggage_item baggage briefcase; cell phone: phone telephone; oven: stove stovetop; motorcycle: scooter;
    train+bus: tram streetcar trolley; train: train_car railcar; chair: stool; chair+bench+couch: seat;
    remote: controller; sports ball: baseball football basketball volleyball beach_ball;
    sink: basin washbasin; person: pitcher batter adult baby youngster mother father mom dad son daughter wife
    husband coach conductor employee;
    teddy bear: stuffed_animal stuffed_bear toy_bear plush_bear; toilet: urinal toilet_bowl; cow: calf;
    baseball glove: glove; refrigerator: freezer; book: notebook magazine; bed: mattress crib
""")
OTHER_THINGS = frozenset(
    listed("""
    dog_bed cat_bed pet_bed flower_bed truck_bed river_bed sea_horse saw_horse corn_dog prairie_dog cable_car
    rail_car subway_car shopping_cart exercise_bike piano_keyboard field_mouse pet_mouse cricket_bat fruit_bat
    cotton_ball disco_ball meat_ball hair_tie zip_tie cable_tie railroad_tie gravy_boat jet_ski water_ski
    snow_man delivery_van hand_truck lift_chair wheel_chair koala_bear dvd_player cd_player record_player
    music_player table_runner screw_driver
""")
)
"""Compounds that are not a kind of their last word."""

CONFUSED = [
    listed(row)
    for row in """
    bicycle motorcycle scooter; car truck bus van motorcycle train; train bus truck; boat surfboard;
    airplane kite bird helicopter; dog cat horse sheep cow bear teddy_bear; horse cow zebra donkey dog;
    cow horse sheep goat; sheep goat cow dog; zebra horse giraffe; giraffe zebra horse elephant;
    elephant cow bear horse; bear dog teddy_bear cow; lion cat dog; tiger cat; wolf dog; fox dog cat;
    rabbit cat dog; bird kite airplane; cup wine_glass bowl bottle vase; bottle cup vase wine_glass;
    bowl cup plate; vase bottle potted_plant cup; fork spoon knife; knife fork spoon scissors;
    chair couch bench; couch chair bed bench; bed couch; laptop tv keyboard tablet; tv laptop microwave;
    cell_phone remote laptop; remote cell_phone mouse; mouse remote cell_phone; oven microwave toaster
    refrigerator; sink toilet bathtub; backpack handbag suitcase; skis snowboard skateboard surfboard;
    skateboard surfboard snowboard; frisbee sports_ball kite; kite umbrella; tennis_racket baseball_bat;
    apple orange banana; carrot broccoli; sandwich hot_dog pizza; pizza cake sandwich; cake donut pizza;
    fire_hydrant parking_meter; stop_sign traffic_light; toothbrush hair_drier; man woman boy; woman man girl;
    boy girl man; girl boy woman
    """.split(";")
]
"""Things taken for one another. A row is in order of likeness to its first word."""
