## Menus

language-name = Español
play = Jugar
play-detail = en este equipo
online = En línea
online-detail = únete a una sala
host = Anfitrión
host-detail = en esta red
records = Récords y repeticiones
settings = Ajustes
quit = Salir
main-menu = Menú principal
back = Volver
title-hint = Flechas mueven · Intro elige · Esc vuelve
on = Sí
off = No
optional = opcional
loading = Cargando...
name = Nombre
player = Jugador
player-number = Jugador { $number }
name-note = Los demás jugadores verán este nombre. Puedes cambiarlo después.
name-ideas = Nutria Halcón Tejón Lince Garza Panda Cóndor Bisonte Koala Tucán Tapir Morsa Lémur Alce Cuervo Jaguar
