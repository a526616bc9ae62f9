import os
import re
from concurrent.futures import ThreadPoolExecutor

from cardgames.cli.serve import Log


def test_lines_past_the_bound_are_dropped_and_counted_and_the_last_is_kept():
    reading, writing = os.pipe()
    with os.fdopen(reading, encoding="utf-8") as reader, ThreadPoolExecutor(1) as pool:
        with os.fdopen(writing, "w", encoding="utf-8") as stream:
            log = Log(stream, most_waiting=10)
            for number in range(3000):
                log.write(f"line {number} {'é' * 500}")
            read = pool.submit(reader.read)
            log.close()
        text = read.result()
    numbers = [int(number) for number in re.findall(r"line (\d+) é{500}\n", text)]
    dropped = [int(lost.replace(",", "")) for lost in re.findall(r"not take (\S+) line", text)]
    assert dropped
    assert len(numbers) + sum(dropped) == 3000
    assert (numbers, numbers[-1]) == (sorted(numbers), 2999)
