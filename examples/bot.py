#!/usr/bin/env python3
"""A Snake bot that goes for the nearest food. It follows docs/protocol.md and needs `websockets`."""

import argparse
import json
import os
import struct
import sys
import zlib
from collections import deque
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect
from websockets.typing import Subprotocol

Cell = tuple[int, int]
Json = dict[str, Any]

WAYS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}
ITEMS = ["food", "golden", "scissors", "ghost"]
GROUNDS = ["floor", "wall", "closing"]


def cells_of(area: Json) -> list[Cell]:
    (left, top), (right, bottom) = area["from"], area["to"]
    return [(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)]


@dataclass
class Snake:
    cells: list[Cell]
    heading: str
    length: int | None
    health: int = 0


class Board:
    """The board, built from a snapshot and moved on by each tick's changes."""

    def __init__(self, snapshot: Json) -> None:
        grid = snapshot["grid"]
        self.width: int = grid["width"]
        self.height: int = grid["height"]
        self.wrap: bool = grid["wrap"]
        self.twins: dict[Cell, Cell] = {}
        for one, other in grid["portals"]:
            self.twins |= {tuple(one): tuple(other), tuple(other): tuple(one)}
        self.tick: int = snapshot["tick"]
        self.snakes: dict[int, Snake] = {}
        self.scores: dict[int, int] = {}
        self.items: dict[Cell, str] = {}
        self.hazards: dict[Cell, int] = {}
        self.ground = {(x, y): "floor" for y in range(self.height) for x in range(self.width)}
        for change in snapshot["changes"]:
            self.apply(change)

    def beside(self, cell: Cell, way: str) -> Cell:
        x, y = cell[0] + WAYS[way][0], cell[1] + WAYS[way][1]
        return (x % self.width, y % self.height) if self.wrap else (x, y)

    def next(self, cell: Cell, way: str) -> Cell:
        entered = self.beside(cell, way)
        return self.beside(self.twins[entered], way) if entered in self.twins else entered

    def advance(self, snake: Snake, way: str) -> None:
        snake.cells = [self.next(snake.cells[0], way), *snake.cells][: snake.length]
        snake.heading = way

    def apply(self, change: Json) -> None:
        match change:
            case {"move": ways}:
                for seat, way in zip(sorted(self.snakes), ways, strict=True):
                    self.advance(self.snakes[seat], way)
            case {"path": {"seat": seat, "steps": ways}}:
                for way in ways:
                    self.advance(self.snakes[seat], way)
            case {"resize": {"seat": seat, "length": length}}:
                snake = self.snakes[seat]
                snake.cells, snake.length = snake.cells[:length], length
            case {"eat": {"seat": seat, "points": points}}:
                self.items.pop(self.snakes[seat].cells[0], None)
                self.scores[seat] = self.scores.get(seat, 0) + points
            case {"put": {"cell": [x, y], "item": item}}:
                self.items[x, y] = item
            case {"clear": {"cell": [x, y]}}:
                self.items.pop((x, y), None)
            case {"spawn": {"seat": seat, "cells": cells, "heading": heading, "length": length}}:
                self.snakes[seat] = Snake([(x, y) for x, y in cells], heading, length)
            case {"die": {"seat": seat}}:
                del self.snakes[seat]
            case {"score": {"seat": seat, "score": score}}:
                self.scores[seat] = score
            case {"health": {"seat": seat, "health": health}}:
                self.snakes[seat].health = health
            case {"face": {"seat": seat, "heading": heading}}:
                self.snakes[seat].heading = heading
            case {"fill": {"area": area, "ground": ground}}:
                self.ground |= dict.fromkeys(cells_of(area), ground)
            case {"hazard": {"area": area, "layers": layers}}:
                self.hazards |= dict.fromkeys(cells_of(area), layers)

    def check_sum(self) -> list[int] | None:
        """None if the board holds something from a later version, whose code this bot cannot know."""
        if set(self.items.values()) - set(ITEMS) or set(self.ground.values()) - set(GROUNDS):
            return None
        data = struct.pack("<I", self.tick)
        for seat, snake in sorted(self.snakes.items()):
            heading, score = list(WAYS).index(snake.heading), self.scores.get(seat, 0)
            data += struct.pack("<BBBHI", seat, heading, snake.health, snake.length or 0, score)
            data += bytes(number for cell in snake.cells for number in cell)
        data += b"".join(bytes([*cell, ITEMS.index(item)]) for cell, item in sorted(self.items.items()))
        data += b"".join(bytes([*cell, layers]) for cell, layers in sorted(self.hazards.items()) if layers)
        data += bytes(GROUNDS.index(ground) for ground in self.ground.values())
        return list(zlib.crc32(data).to_bytes(4, "big"))


def choose(board: Board, me: Snake) -> str:
    """The first step of the shortest way to an item, or else towards the farthest cell in reach."""
    visited = {cell for snake in board.snakes.values() for cell in snake.cells}
    queue: deque[tuple[Cell, str | None]] = deque([(me.cells[0], None)])
    first = None
    while queue:
        cell, first = queue.popleft()
        if first and cell in board.items:
            break
        for way in WAYS:
            reached = board.next(cell, way)
            if board.ground.get(reached) == "floor" and reached not in visited:
                visited.add(reached)
                queue.append((reached, first or way))
    return first or me.heading


def play(socket: ClientConnection, most_ticks: int | None) -> None:
    board: Board | None = None
    seats: list[int] = []
    ticks = checks = best = 0
    while ticks != most_ticks:
        match json.loads(socket.recv()):
            case {"welcome": {"room": room}}:
                print(f"joined {room}", flush=True)
                continue
            case {"seats": {"seats": seats}}:
                continue
            case {"snapshot": {"board": snapshot}}:
                board = Board(snapshot)
                continue
            case {"status": {"phase": "lobby" | "game_over"}}:
                socket.send(json.dumps({"ready": True}))
                continue
            case {"status": {"phase": "countdown" | "playing"}}:
                pass
            case {"tick": {"changes": changes}} if board:
                board.tick += 1
                ticks += 1
                for change in changes:
                    board.apply(change)
                    if "check" in change and (check_sum := board.check_sum()):
                        if check_sum != change["check"]:
                            sys.exit(f"the check sum differs at tick {board.tick}")
                        checks += 1
            case {"goodbye": {"detail": detail}}:
                sys.exit(detail)
            case _:
                continue
        if board and seats and (me := board.snakes.get(seats[0])):
            best = max(best, board.scores.get(seats[0], 0))
            turn = {"seat": seats[0], "tick": board.tick + 1, "seen": board.tick}
            socket.send(json.dumps({"turn": turn | {"direction": choose(board, me)}}))
    socket.send(json.dumps("leave"))
    print(f"played {ticks} ticks, matched {checks} check sums, best score {best}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="SNAKE_PASSWORD is the server's password.")
    parser.add_argument("invite", help="a link such as http://localhost:7625/?room=KXMPT")
    parser.add_argument("--name", default="Python")
    parser.add_argument("--ticks", type=int, help="leave after this many ticks")
    args = parser.parse_args()

    invite = args.invite.strip()
    link = urlsplit(invite if "://" in invite else f"http://{invite}")
    if link.scheme not in ("http", "https") or not link.netloc:
        parser.error("an invite is host:port, or a link that begins with http:// or https://")
    scheme = link.scheme.replace("http", "ws")
    address = link._replace(scheme=scheme, path=link.path.rstrip("/") + "/ws", fragment="").geturl()
    hello = {"names": [args.name], "program": True, "password": os.environ.get("SNAKE_PASSWORD")}
    try:
        with connect(address, subprotocols=[Subprotocol("snake.v1.json")], max_size=8 << 20) as socket:
            socket.send(json.dumps({"hello": hello}))
            play(socket, args.ticks)
    except (OSError, ValueError, WebSocketException) as error:
        sys.exit(f"{address}: {error}")


if __name__ == "__main__":
    main()
