"""Made-up pages with the structure of the site's."""

from html import escape

RIGHT = "That's the right answer!  You are <span>one gold star</span> closer."
TOO_SOON = "You gave an answer too recently; you have to wait.  You have {} left to wait."
WRONG_LEVEL = "You don't seem to be solving the right level.  Did you already complete it?"
FINISHED = "Congratulations!  You've finished every puzzle in this event."
PORTAL = "<!DOCTYPE html><html><body><h1>Hotel wifi</h1>Please sign in.</body></html>"

PART_ONE = """
<p>The reindeer count <em>bells</em>. For example:</p>
<pre><code>1
2
4
</code></pre>
<p>After <code>1000</code> shakes, these add up to <code><em>7</em></code> bells.</p>
<p><em>How many bells are there?</em></p>"""
PART_TWO = """
<p>Now they multiply. The same example gives <em><code>8</code></em>.</p>
<p><em>What is the product?</em></p>"""


def wrong(hint, count):
    minutes = 1 if count < 4 else 5 if count < 7 else 10 if count < 11 else 15
    wait = "Please wait one minute"
    if minutes > 1:
        wait = f"Because you have guessed incorrectly {count} times, please wait {minutes} minutes"
    return f"That's not the right answer{hint}.  Look again.  {wait} before trying again.", minutes


def frame(main, user, title="Advent of Code"):
    header = '<a href="/auth/login">[Log In]</a>'
    if user:
        header = f'<a href="/auth/logout">[Log Out]</a><div class="user">{escape(user.name)}</div>'
    return (
        f"<!DOCTYPE html>\n<html><head><title>{title}</title></head>"
        f"<body><header>{header}</header>\n<main>\n{main}\n</main></body></html>"
    )


def reply(message, user):
    return frame(f"<article><p>{message}</p></article>", user)


def settings(user):
    link = f"<span>Link to https://github.com/{user.name}</span>"
    return frame(f"<code>ownerproof-{user.id}-1700000000-abc123</code>{link}", user)


def puzzle(year, day, content, user, stars, is_final, offers_last_star):
    def answer(part):
        return f"<p>Your puzzle answer was <code>{escape(content.answers[part - 1])}</code>.</p>"

    main = f"<h2>--- Day {day}: {escape(content.title)} ---</h2>{content.prose[0]}"
    main = f'<article class="day-desc">{main}</article>'
    second = f'<h2 id="part2">--- Part Two ---</h2>{content.prose[1]}'
    second = f'<article class="day-desc">{second}</article>'
    form = '<form method="post"><input type="hidden" name="level" value="{}"/>{}</form>'
    last_star_form = form.format(2, '<input type="hidden" name="answer" value="0"/>')
    if stars == 0:
        main += form.format(1, "") if user else "<p>To play, please identify yourself.</p>"
    elif stars == 1:
        main += answer(1) + '<p class="day-success">The first half of this puzzle is complete!</p>'
        main += second
        if not is_final:
            main += form.format(2, "")
        elif offers_last_star:
            main += last_star_form
        else:
            main += "<p>You don't have enough stars.</p>"
    else:
        main += answer(1) + second + ("" if is_final else answer(2))
        main += '<p class="day-success">Both parts of this puzzle are complete!</p>'
        main += last_star_form if is_final else ""  # it stays after the star is won
    return frame(main, user, f"Day {day} - Advent of Code {year}")


def calendar(year, stars, user):
    classes = ["", " calendar-complete", " calendar-verycomplete"]
    marks = "".join(f'<span class="calendar-mark-{very}complete">*</span>' for very in ("", "very"))
    links = [
        f'<a href="/{year}/day/{day}" class="calendar-day{day}{classes[count]}">'
        f'<span class="calendar-day">{day}</span>{marks}</a>'
        for day, count in sorted(stars.items(), reverse=True)
    ]
    return frame('<pre class="calendar">' + "\n".join(links) + "</pre>", user)


def times(year, stars, user):
    ranks, none = ("  1234   0", "  -  -") if year < 2025 else ("", "")
    rows = [
        f"{day:>3}   00:{day:02}:30{ranks}   " + (f"&gt;24h{ranks}" if count == 2 else f"-{none}")
        for day, count in sorted(stars.items(), reverse=True)
        if count
    ]
    table = "<article><pre>    --Part 1--  --Part 2--\nDay  Time  Time\n" + "\n".join(rows)
    return frame(table + "</pre></article>" if rows else "You haven't collected any stars", user)


def events(totals, user):
    count = '<span class="star-count">{}*</span> <span class="quiet">/ 50*</span>'
    rows = [
        f'<div class="eventlist-event"><a href="/{year}">[{year}]</a> '
        f"{count.format(total) if total else ''}</div>"
        for year, total in totals.items()
    ]
    return frame("".join(rows), user)
