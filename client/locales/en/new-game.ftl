## A new game

start = Start
open-room = Open the room
setup-mode = Mode
setup-map = Map
setup-speed = Speed
setup-bots = Bots
setup-skill = Bot skill
setup-listed = Room
setup-autopilot = Autopilot
setup-players = Players here
no-map = The mode's own
room-public = Public
room-private = Invite only
room-name = Room name
skill-easy = Easy
skill-normal = Normal
skill-hard = Hard
host-note = Friends on your network join with the invite on the next screen.
no-preview = This is the server's own, so there is no preview.
arrows = arrows
steer-keys = Steer with { $first } or { $second }
steer-touch = Swipe anywhere to steer
steer-pad = Steer with the pad or the left stick
