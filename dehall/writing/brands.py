"""Well-known makers, by trade. A thing that bears one maker's name is not by another of that trade."""

from dehall.writing.matching import fold

_VEHICLES = """Toyota Honda Ford Chevrolet Nissan BMW Mercedes Audi Volkswagen Porsche Ferrari Tesla Hyundai
    Kia Mazda Subaru Volvo Renault Peugeot Fiat Jeep Dodge Lexus Yamaha Suzuki Kawasaki Ducati Harley-Davidson
    Triumph Vespa Scania"""
_TRADES = [
    _VEHICLES,
    """Nike Adidas Puma Reebok Converse Asics Fila Under_Armour New_Balance Levi's Gucci Prada Chanel Lacoste
    Patagonia North_Face Tommy_Hilfiger Calvin_Klein Ralph_Lauren Lululemon Carhartt Rolex Casio Seiko""",
    """Apple Samsung Sony Microsoft Google Dell HP Lenovo Asus Acer Toshiba LG Panasonic Philips Nokia
    Motorola Huawei Xiaomi Canon Nikon Fujifilm Kodak Bose Logitech Nintendo IBM Bosch Siemens Dyson""",
    """Coca-Cola Pepsi Sprite Fanta Dr_Pepper Red_Bull Gatorade Evian Heineken Budweiser Guinness Carlsberg
    Starbucks McDonald's Burger_King KFC Wendy's Dunkin Domino's Pizza_Hut Nestle Nescafe Kellogg's Heinz
    Oreo Cadbury Hershey's Nutella Pringles Doritos Lipton""",
    "Pfizer Bayer Novartis Roche Merck Sanofi AstraZeneca Teva Tylenol Advil Colgate Nivea Gillette",
    "FedEx UPS DHL USPS",
    "Walmart Tesco Costco IKEA Aldi Lidl Walgreens",
]
BRANDS = {name.replace("_", " "): trade for trade in _TRADES for name in trade.split()}
_TRADE = {fold(name): trade for name, trade in BRANDS.items()}


def is_brand(text: str) -> bool:
    return fold(text) in _TRADE


def rules_out(printed: str, said: str, close_up: bool) -> bool:
    """Any maker's name does in a close-up, which shows one thing. But vehicles carry advertisements."""
    trade = _TRADE.get(fold(said))
    if trade is None or not is_brand(printed) or fold(printed) == fold(said):
        return False
    return trade == _TRADE[fold(printed)] or (close_up and trade != _VEHICLES)
