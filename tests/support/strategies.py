from hypothesis import strategies as st

from cardgames.games.blackjack.rules.house import CHOICES, HouseRules

HOUSE_RULES = st.builds(
    HouseRules,
    das=st.booleans(),
    resplit_aces=st.booleans(),
    surrender=st.booleans(),
    hole_card=st.booleans(),
    **{name: st.sampled_from(values) for name, values in CHOICES.items() if "bet" not in name},
)
