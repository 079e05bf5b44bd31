## Menus

language-name = English
play = Play
play-detail = on this device
online = Online
online-detail = join or make a room
host = Host
host-detail = on this network
records = Scores and replays
settings = Settings
quit = Quit
main-menu = Main menu
back = Back
title-hint = Arrows move · Enter chooses · Esc goes back
on = On
off = Off
optional = optional
loading = Loading...
name = Name
player = Player
player-number = Player { $number }
name-note = Other players will see this name. You can change it later.
name-ideas = Otter Falcon Badger Lynx Heron Panda Gecko Bison Koala Puffin Tapir Walrus Lemur Moose Raven Jaguar
