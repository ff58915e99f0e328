def blanks(opened):
    """What is already in each box of the form that an input opened."""
    return [row["component"].get("value", "") for row in opened.result.modal["components"]]


async def submit(person, opened, *answers):
    """Send a form back, with these answers or else as it came."""
    values = {str(number): text for number, text in enumerate(answers or blanks(opened))}
    return await person._input(person.actor.submit_modal(opened.result, values))
