import pytest
from matches import finals, match, sample

from playspace.engine.design import Design
from playspace.errors import InputError

ISLAND = {
    "cities": "city,x,y\nAlby,0,0\nBrook,1,0\nCove,1,1\nDale,0,1\nSkerry,3,3\n",
    "routes": "city_a,city_b,length,colour,tunnel\nAlby,Brook,2,red,0\nBrook,Cove,3,grey,1\n"
    "Cove,Dale,1,blue,0\nDale,Alby,4,green,0\n",
    "tickets": "city_a,city_b,points\n" + "Alby,Cove,5\nBrook,Dale,4\n" * 3,
}


def island(folder, name="", old="", new=""):
    for each, text in ISLAND.items():
        (folder / f"{each}.csv").write_text(text.replace(old, new) if each == name else text)
    return {"board": str(folder)}


def board(**values):
    return Design(sample("ticket_to_ride"), values).rules.layout


@pytest.mark.parametrize(
    ("variant", "facts"),
    [
        ("usa", (36, 100, 22, 309, 0, 0, 30, 349)),
        ("1910", (36, 100, 22, 309, 0, 0, 35, 391)),
        ("big_cities", (36, 100, 22, 309, 0, 0, 35, 389)),
        ("mega", (36, 100, 22, 309, 0, 0, 69, 754)),
        ("europe", (47, 101, 11, 300, 18, 13, 46, 444)),
        ("nordic", (39, 81, 14, 207, 10, 24, 46, 460)),
        ("india", (39, 108, 28, 238, 0, 8, 58, 473)),
    ],
)
def test_the_printed_boards(variant, facts):
    b = board(variant=variant)
    _, _, lengths, _, tunnels, symbols = zip(*b.tracks, strict=True)
    tracks = len(b.tracks), len(b.tracks) - len(b.routes), sum(lengths), sum(tunnels)
    tickets = len(b.tickets), sum(ticket.points for ticket in b.tickets)
    assert (len(b.cities), *tracks, sum(map(bool, symbols)), *tickets) == facts
    assert all(0 <= t.points - b.distances[t.a, t.b] <= 2 for t in b.tickets)


def test_a_designers_board_is_played_to_the_end(tmp_path):
    games = match("ticket_to_ride", "dha", "rfa", **island(tmp_path))
    assert all(s.over and s.claims == 4 for s in finals(games, 20))


def test_an_edit_takes_effect_and_spellings_do_not_matter(tmp_path):
    first = board(**island(tmp_path))
    assert board(**island(tmp_path, "routes", "Brook,2", "Brook,5")).tracks[0].length == 5
    assert (
        board(**island(tmp_path, "routes", "Brook,Cove,3,grey,1", "cove,BROOK,3,Gray,yes")) == first
    )
    (tmp_path / "routes.csv").rename(tmp_path / "island_routes.CSV")
    assert board(board=str(tmp_path)) == first


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("routes", "Cove,Dale", "Cove,Dael", "routes.csv, line 4: .*'Dael'; did you mean 'Dale'"),
        ("tickets", "Alby", "Albi", "tickets.csv, line 2: .*did you mean 'Alby'"),
        ("tickets", "Cove", "Skerry", "line 2: Alby–Skerry cannot be completed: no routes"),
        ("routes", "red", "rde", "line 2: there is no colour 'rde'; did you mean 'red'"),
        ("routes", "2,red", "12,red", "length must be from 1 to 9"),
        ("routes", "2,red", "2.5,red", "line 2: length must be a whole number"),
        ("routes", "Alby,Brook", "Alby,Alby", "both ends are Alby"),
        (
            "routes",
            "Cove,Dale,1,blue,0\n",
            "Cove,Dale,1,blue,0\n" * 3,
            "line 6: two tracks already",
        ),
        ("routes", "tunnel\nAlby,Brook,2,red,0", "Ferry\nAlby,Brook,2,red,3", "from 0 to 2, not 3"),
        ("routes", "tunnel", "tunnels", "no column 'tunnels'; did you mean 'tunnel'"),
        ("routes", "grey,1", "grey,maybe", "tunnel must be true or false"),
        ("routes", "length", "size", "line 1: there is no column 'length'"),
        ("cities", "Skerry", "alby", "line 6: each city needs a name of its own"),
        ("tickets", "Alby,Cove,5\n", "", "2 players are dealt 6 tickets, but the board has 3"),
    ],
)
def test_a_faulty_board(tmp_path, name, old, new, message):
    with pytest.raises(InputError, match=message):
        board(**island(tmp_path, name, old, new))


def test_a_ticket_that_is_too_far_and_a_missing_file(tmp_path):
    with pytest.raises(InputError, match="Alby–Cove cannot be completed: it needs 5 trains"):
        board(**island(tmp_path), trains=4)
    (tmp_path / "tickets.csv").unlink()
    with pytest.raises(InputError, match="has no tickets.csv"):
        board(board=str(tmp_path))
