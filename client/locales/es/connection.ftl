## The connection

connecting = Conectando...
cannot-join = No se pudo entrar
disconnected = Sin conexión
retry = Reintentar
server-failed = El servidor del juego no arrancó: { $cause }
failed-name = No se encontró ese nombre. Revisa cómo está escrito.
failed-listening = Nada escucha en esa dirección. ¿Está en marcha el servidor y es correcto el puerto?
failed-answer = Esa dirección no respondió. Puede haber un cortafuegos en medio.
failed-try-tls = { $cause } Si sus enlaces empiezan por https, escribe { $address }
failed-not-snake = Algo respondió, pero no es un servidor de Snake.
failed-proxy = Un proxy delante del servidor no deja pasar WebSockets.
failed-version = El servidor usa otra versión del protocolo ({ $version }).
failed-insecure = No se pudo crear una conexión segura: { $cause }
failed-garbled = El servidor envió algo ilegible: { $cause }
failed-lost = Se perdió la conexión.
refused-done = El servidor cerró la conexión.
refused-malformed = El servidor no entendió a este juego: { $detail }
refused-too-large = Un mensaje era demasiado grande para el servidor.
refused-too-fast = Demasiados intentos. Espera un momento.
refused-too-slow = La conexión se quedó muy atrás.
refused-password = Este servidor pide contraseña.
refused-wrong-password = Esa contraseña no es correcta.
refused-no-such-room = Ninguna sala tiene ese código. Quizá se cerró.
refused-room-full = La sala está llena.
refused-server-full = El servidor está lleno. Prueba más tarde.
refused-expired = Estuviste fuera demasiado tiempo y perdiste tu sitio.
refused-replaced = Otra ventana ocupó tu sitio.
refused-kicked = Te han expulsado de la sala.
refused-banned = El anfitrión ha vetado esta dirección.
refused-shutdown = El anfitrión ha detenido el servidor.
room-closed = El anfitrión ha cerrado la sala.
refused-fault = La sala terminó por un fallo del servidor.
refused-bad-setup = No se puede jugar con esos ajustes: { $detail }
refused-not-yours = Solo el dueño de la sala puede hacer eso.
refused-not-found = El servidor no pudo entregar eso: { $detail }
refused-unavailable = Este servidor no puede leer sus puntuaciones y repeticiones por ahora.
ping = { $ms } ms
poor-link = Mala conexión
reconnecting = Conexión perdida. Reconectando...
resumed = Reconectado. Tu serpiente vuelve a ser tuya.
resumed-dead = Reconectado. Tu serpiente murió mientras no estabas.
reconnected = Reconectado.
server-restarting = El servidor se está reiniciando. Tu sitio está guardado.
announcement = Del servidor: { $text }
waiting-for-others = Esperando a que vuelvan los demás...
held-title = ¿Volver a tu partida?
held-online = Estabas en { $mode }, en la sala { $code } de { $server }.
held-solo = Dejaste sin terminar una partida de { $mode }.
held-elsewhere = Puede que siga abierta en otra pestaña, que la perdería.
continue-here = Continuar aquí
give-up-place = Abandonarla
join-as-another = Entrar como otro jugador
continue = Continuar
rejoined = Reconectado. Tu partida empieza de nuevo.
restarted = La sala se cerró mientras tanto, así que la partida empieza de nuevo.
link-figures =
    Ping: { $ping } ms
    Adelanto: { $lead } ms
    Variación: { $jitter } ms
    Giros tardíos: { $late } de { $turns }
    Resincronizaciones: { $resyncs }
    Recibido: { $received } bytes
    Enviado: { $sent } bytes
play-in-place = Jugar en este dispositivo
playing-in-place = Ningún servidor responde, así que la partida y su puntuación se quedan en este dispositivo.
