## Choosing what to play

alone = Alone
together = Together
custom-game = Custom game
custom-game-about = Choose any mode, map and speed, add bots, or share this device with friends.
play-online = Online
play-online-about = Join a room on a server, or make one and invite your friends.
card-custom = Maps, speed, bots
card-online = With people anywhere
card-daily = A new board each day
card-classic = Eat and grow
card-endless = It never stops
card-puzzle = Think, then move
card-levels = Twelve levels
card-pocket = Slow, then fast
card-arena = Drop in and out
card-survival = Last one alive
card-teams = Two sides
card-trail = Tails never leave
card-crowd = Up to 64 snakes
card-hunt = Boost and ambush
card-cup = A new game each round
