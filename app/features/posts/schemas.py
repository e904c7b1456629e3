from pydantic import BaseModel


class LetterheadText(BaseModel):
    header: str = ""
    footer: str = ""
