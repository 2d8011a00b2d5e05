"""Saves what a page offers for download."""


async def downloaded(control, folder):
    """The file that pressing this control gives, under the name that the page chose."""
    async with control.page.expect_download() as waiting:
        await control.click()
    download = await waiting.value
    await download.save_as(folder / download.suggested_filename)
    return folder / download.suggested_filename
