## The cup, the podium and the lobby's options

option-rounds = Rounds
rounds-automatic = Automatic
rounds-about = About { $count }
rounds-first-to = First to { $count }
option-items = Items
items-of-mode = The mode's own
option-order = Order
order-list = As listed
order-vote = By vote
playlist = The cup's list
playlist-change = Change the list
playlist-note = After its last round the list begins again, until someone has won.
playlist-add = Add a round
playlist-remove = Remove the last
playlist-reset = Back to the usual list
leg-on-map = { $mode } ({ $map })
leg-survival = Outlast the others while the walls close in.
leg-trail = No tail ever moves. Box the others in.
leg-hunt = You can boost, and the longer head wins.
leg-arena = The edges wrap, and there are items.
cup-progress = After round { $round } · { $target } points win
gain-with-kills =
    { $kills ->
        [one] { $kills } kill · +{ $gain }
       *[other] { $kills } kills · +{ $gain }
    }
next-in = Next round in { $seconds } s
vote-in = Vote for the next round: { $seconds } s
votes-with-yours = { $count } (you)
match-point-yours = Match point for you!
match-point-one = Match point for { $name }!
match-point-two = Match point for { $first } and { $second }!
match-point-many = Match point for { $count } players!
title-earned = { $feat }: { $name }
feat-most-kills = Most kills ({ $value })
feat-longest-snake = Longest snake ({ $value })
feat-closest-escape = Closest escape
