## Help with a puzzle

strip-undo = Undo
strip-retry = Retry
strip-route = Route
undo-move = Undo the last move
retry-deal = Try this deal again
show-route = Show the par route
choose-deal = Pick a deal
deal-number = No. { $number }
deal-note = A puzzle shows its number when it ends, and a friend who types that gets the same one. A deal that you pick does not rank.
this-deal = Deal
deal-field = Number
deal-it = Deal it
bad-deal = Type a number from 0 to { $most }.
