## Touch screens, the camera and the invite

steering = Steering
steering-swipe = Swipes
steering-pad = Pad
steering-thumbs = Two thumbs
vibration = Vibration
steer-touch-pad = Tap the pad to steer, or swipe
steer-touch-thumbs = Tap the left or right half to turn that way
steer-touch-shared = Player 1 steers by touch. The others need a gamepad or a keyboard.
turn-left = Turn left
turn-right = Turn right
game-menu = Menu
view = View
view-whole = Whole board
view-follow = Close up
follow-previous = Follow the previous snake
follow-next = Follow the next snake
replay-pause = Pause
replay-step-back = One step back
replay-step-on = One step on
invite-friends = Invite friends
share-invite = Share the invite
share-text = Play Snake with me in room { $code }
show-code = Show the QR code
scan-to-join = Scan the code to join from a phone.
scan-note = Friends join by pointing a phone's camera at the code.
