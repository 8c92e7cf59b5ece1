"""Numbers, and the words that are made from them."""

import math

from playspace import Bits

KINDS = ["Action", "Action-Attack", "Treasure", "victory point", ""]


def division(n):
    x = n - 5
    return x // 3, x % 3, x // -3, x % -3, x % 4, divmod(-7, n + 1), x / 4, x % 1.5, x // -0.7


def powers(n):
    return 2 ** (n - 4), (-3) ** n, n**0.5, pow(n, 2), pow(n + 2, 90, 1009), 10**18 // 10**n


def shifts(n):
    return -n >> 1, n >> 70 * n, 1 << 53 + n, (n << 70) & 0xFF, ~n ^ 5, (n * 3**39 * 999) % 2**32


def large_against_fractions(n):
    large = 2**53 + n
    return large == float(large), large > float(large), float(large) < large


def truth_values(n):
    is_high = n > 4
    return is_high + is_high, -is_high, is_high & (n < 7), is_high * 1.5, abs(is_high), ~n


def deciding_operands(n):
    return n and "some", n % 2 or None, n % 3 or [] or 2.5, not n, 1 < n <= 5 != n


def rounding(n):
    x = (n - 5) / 2
    places = round(x / 7, 2), round(2.675 + n, 2), round(n * 25, -1), round(x * 25, -1)
    return round(x), int(x), math.floor(x), math.ceil(x), math.trunc(x), places


def functions_of_numbers(n):
    whole = math.gcd(n, 12), math.comb(9, n), math.factorial(n), math.isqrt(n * 7), math.lcm(n, 4)
    real = math.sqrt(n), math.log(n + 1), math.log2(n + 1), math.exp(-n), math.fabs(-n)
    return whole, real, math.prod(range(1, n)), math.isclose(n / 10 * 3, 0.9), math.copysign(1, n)


def signs_of_zero(n):
    return -(n * 0.0), (n - 5.0) % -1, (n - 5.0) % 1, 0.0 // (n - 4.5)


def infinity(n):
    best = -math.inf
    for x in range(n):
        best = max(best, x)
    return best, float("inf") > n, min(float("inf"), n)


def bits(n):
    board = Bits(0xF0F0) << 6 * n
    counts = board.bit_count(), (n - 5).bit_length()
    return board, ~board, Bits(n) - 5, [*board], board > n, board % 7, counts


def word_tests(n):
    kind = KINDS[n % 5]
    tests = "Attack" in kind, kind.startswith(("Tr", "vi")), kind < "B", kind in ("", "Treasure")
    return tests, len(kind), bool(kind), kind.isupper(), kind.count("t"), kind.find("t")


def word_parts(n):
    kind = KINDS[n % 4]
    return kind.lower(), kind[0], kind[-3:], kind.split("-"), [*kind], kind.partition(" ")


def made_words(n):
    kind = KINDS[n % 5]
    formatted = f"{kind}:{n}", f"{n:02d}", f"{kind!r:>9}", "%s!" % kind, "{}-{}".format(n, n > 3)
    return formatted, kind + "s", str(n), "x" * (n % 3), chr(97 + n), "-".join((kind, "b"))


def numbers_from_words(n):
    card = f"{n}H"
    return int(card[:-1]), ord(card[-1]), "0123456789".index(card[0]), card == "3H"


def equal_across_kinds(n):
    return n == "1", n == None, n == 1.0, (n, 1) == (True, 1.0), isinstance(n > 1, int)


def words_that_grow(n):
    history = ""
    for turn in range(n % 6):
        history += "b" if n >> turn & 1 else "p"
    return history, history.endswith("pb")
