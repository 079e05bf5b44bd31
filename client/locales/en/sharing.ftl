## Sharing a moment

share = Share
share-moment = Share this moment
share-private = This game is private, so there is no link to it.
share-replay-text = Look at this moment in Snake
share-replay-file = Save the whole replay
clip-save = Save as a GIF
clip-save-last = Save the last seconds
clip-empty = Nothing has moved yet.
clip-stretch = Stretch
clip-before = { $seconds } s before
clip-after = { $seconds } s after
clip-title = Saving a GIF
clip-drawing = Drawing
link-replay-title = Replay
link-replay-gone = This replay is private, or the server no longer has it.
