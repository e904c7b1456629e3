from app.ratings import boards, rating

ROUTERS = (boards.api, boards.pages)
REGISTERED = (rating,)
