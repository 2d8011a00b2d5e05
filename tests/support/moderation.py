"""Appoints moderators for tests."""

from service.moderation.role import set_moderator


async def appoint_moderator(server, name):
    moderator = await server.sign_up(name)
    await set_moderator(server.site.pool, moderator.id, True)
    return moderator
