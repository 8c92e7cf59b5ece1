"""The functions of `heapq`. They leave a heap's items in the very order that Python's do."""

from typing import Any

from .primitives import changes, inline, push


def _sift_up(heap: Any, top: int, place: int) -> None:
    item = heap[place]
    while place > top and item < heap[(place - 1) // 2]:
        heap[place] = heap[(place - 1) // 2]
        place = (place - 1) // 2
    heap[place] = item


def _sift_down(heap: Any, top: int) -> None:
    """The item goes all the way to a leaf, and then back up to its place."""
    item, place = heap[top], top
    while (child := 2 * place + 1) < len(heap):
        if child + 1 < len(heap) and not heap[child] < heap[child + 1]:
            child += 1
        heap[place] = heap[child]
        place = child
    heap[place] = item
    _sift_up(heap, top, place)


def heappush(heap: Any, item: Any) -> None:
    changes(heap)
    push(heap, item)
    _sift_up(heap, 0, len(heap) - 1)


def heappop(heap: Any) -> Any:
    changes(heap)
    last = heap.pop()
    if not heap:
        return last
    least, heap[0] = heap[0], last
    _sift_down(heap, 0)
    return least


def heapify(heap: Any) -> None:
    changes(heap)
    for top in range(len(heap) // 2 - 1, -1, -1):
        _sift_down(heap, top)


@inline
def nsmallest(n: int, iterable: Any, key: Any = None) -> Any:
    return sorted(iterable, key=key)[: max(n, 0)]


@inline
def nlargest(n: int, iterable: Any, key: Any = None) -> Any:
    return sorted(iterable, key=key, reverse=True)[: max(n, 0)]
