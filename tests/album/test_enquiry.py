"""Which pictures a question is about, and what each is asked."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dehall.album import Album, enquire
from dehall.errors import InputError

THREE = Album([["cat.jpg"], ["Before"], ["After"]], current=[2])
PAIR = Album([[], []], current=[0, 1], sent=[0, 1])


@pytest.mark.parametrize(
    "question",
    [
        "Are there any pictures on the wall?",
        "Do you see any photos?",
        "Is this picture 100% real?",
        "Is the image 1024x768?",
        "Is this photo 20 years old?",
        "Is the picture 2 metres wide?",
        "Are all the pictures on the wall straight?",
        "What is in the second picture above the sofa?",
        "What colour is the other picture frame?",
        "What happened before the crash?",
        "Is the second one asleep?",
        "Is the dog bigger than the cat?",
        "Which dog is bigger?",
        "Are the two cups the same colour?",
        "Which picture on the wall is largest?",
    ],
)
def test_words_about_what_is_in_a_picture_stay_as_typed(question):
    enquiry = enquire(question, THREE)
    assert (enquiry.each, enquiry.pictures, enquiry.comparison) == (question, (2,), None)


@pytest.mark.parametrize(
    ("question", "each", "pictures"),
    [
        ("Is the dog in the second photo on the sofa?", "Is the dog in the photo on the sofa?", (1,)),
        (
            "In photo 1, are there any pictures on the wall?",
            "In the photo, are there any pictures on the wall?",
            (0,),
        ),
        ("In picture 1, 2 cats sleep?", "In the photo, 2 cats sleep?", (0,)),
        ("What is in image two?", "What is in the photo?", (1,)),
        ("What colour are photos 1 and 3?", "What colour is the photo?", (0, 2)),
        ("Describe photo 1 and photo 2.", "Describe the photo.", (0, 1)),
        ("What do all the pictures show?", "What does the photo show?", (0, 1, 2)),
        ("Is CAT.jpg dark?", "Is the photo dark?", (0,)),
        ("Is the before photo tidy?", "Is the photo tidy?", (1,)),
        ("How many cups are in Before?", "How many cups are in the photo?", (1,)),
    ],
)
def test_a_named_picture(question, each, pictures):
    enquiry = enquire(question, THREE)
    assert (enquiry.each, enquiry.pictures, enquiry.comparison) == (each, pictures, None)


PEOPLE, DOG = "How many people are there?", "Does the photo show a dog?"


@pytest.mark.parametrize(
    ("question", "kind", "each"),
    [
        ("Which photo has more people?", "most", PEOPLE),
        ("which one has the most people in it", "most", PEOPLE),
        ("In which of the two images are there fewer people?", "fewest", PEOPLE),
        ("Which has more people, the first or the second?", "most", PEOPLE),
        ("Are there more people in photo 1 or photo 2?", "most", PEOPLE),
        (
            "Does the second picture have more red cars than the first?",
            "more",
            "How many red cars are there?",
        ),
        ("Do both photos have the same number of people?", "equal", PEOPLE),
        ("How many people are there in total?", "total", PEOPLE),
        ("How many more people are in image 2 than in image 1?", "gap", PEOPLE),
        ("Which photo has a dog?", "which", DOG),
        ("Which of these shows the dog?", "which", DOG),
        ("Which picture doesn't have a dog?", "which", DOG),
        ("Which photo is the dog in?", "which", "Is there a dog?"),
        ("In which image is the dog sleeping?", "which", "Is the dog sleeping?"),
        ("Which photo has more than two dogs?", "which", "Does the photo show more than two dogs?"),
        ("Do both photos show a dog?", "all", "Does the photo show a dog?"),
        ("Is there a dog in both photo 1 and photo 2?", "all", "Is there a dog in the photo?"),
        ("Is there a dog in either picture?", "any", "Is there a dog in the photo?"),
        ("Is the car the same colour in both photos?", "colour", "What colour is the car?"),
        ("What is the difference between these pictures?", "contents", "Describe the picture."),
        ("What do they have in common?", "contents", "Describe the picture."),
        ("Compare them.", "contents", "Describe the picture."),
        ("Which photo is older?", "other", "Describe the picture."),
        ("Which photo is more colourful?", "other", "Describe the picture."),
        ("Which photo has the bigger dog?", "other", "Describe the picture."),
        ("Is it the same man in both?", "other", "Describe the picture."),
        ("Is photo 1 sharper than photo 2?", "other", "Describe the picture."),
        ("Which dog is bigger?", "other", "Describe the picture."),
    ],
)
def test_a_comparison_is_settled_by_a_question_about_each(question, kind, each):
    enquiry = enquire(question, PAIR, together=True)
    assert (enquiry.comparison.kind, enquiry.each, set(enquiry.pictures)) == (kind, each, {0, 1})


@pytest.mark.parametrize(
    ("question", "pictures"),
    [
        ("Which photo has a dog?", (0, 1, 2)),
        ("Are there more dogs here than in the first photo?", (2, 0)),
        ("Does it have more dogs than the previous one?", (2, 1)),
        ("Does it have more dogs than the last photo?", (2, 1)),
        ("What has changed?", (2, 1)),
    ],
)
def test_a_new_picture_is_compared_with_earlier_ones(question, pictures):
    assert enquire(question, Album([[], [], []], current=[2], sent=[2])).pictures == pictures


WORDS = """
    which photo photos 1 2 9 the first last other both of has more than dogs same colour in is or , ? no
""".split()


@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=9).map(" ".join), st.sampled_from([THREE, PAIR]))
def test_any_words_give_distinct_pictures_of_the_album_and_a_question(question, album):
    try:
        enquiry = enquire(question, album, together=True)
    except InputError as error:
        assert "There is no photo" in str(error)
        return
    assert enquiry.each.strip() and len(set(enquiry.pictures)) == len(enquiry.pictures) > bool(
        enquiry.comparison
    )
    assert set(enquiry.pictures) <= set(range(len(album.names)))
