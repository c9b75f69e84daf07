"""What the drawn screens say."""

# ruff: noqa: SIM905
from __future__ import annotations

from random import Random

from tools.text_pages import sentence

PLACES = (
    "Home, Dashboard, Overview, Projects, Reports, Billing, Members, Activity, Library, Inbox, Calendar, Orders, "
    "Customers, Products, Analytics, Support, Security, Network, Storage, Privacy, General, Appearance, Advanced, "
    "Getting started, Release notes, Team settings, Access keys, Audit log, Integrations, Notifications, Downloads"
).split(", ")
COMMANDS = (
    "Save, Cancel, OK, Apply, Close, Delete, Add, Next, Back, Submit, Reset, Upload, Export, Browse..., Sign in, "
    "New item, Invite people, Try again, Publish, Preview, Archive, Duplicate, Run, Rescan, Calibrate, Join, Pay now"
).split(", ")
LABELS = (
    "Name, Email, City, Country, Phone, Title, Company, Address, Postcode, Port, Host, User name, Width, Height, "
    "Folder, Language, Start date, Quantity, Owner, Subject, Price, Display name, Time zone, Font, Category"
).split(", ")
OPTIONS = (
    "Remember me, Show hidden files, Wrap long lines, Send weekly digest, Bold, Enabled, Use a proxy, Small, Large, "
    "Automatic, Portrait, Landscape, Ask every time, Keep a backup, Public, Private, Play sounds, Monthly, Yearly"
).split(", ")
VALUES = "Lisbon, draft-2, 8080, Quarterly plan, Medium, English, localhost, 42, Blue, /var/data, Weekly, 12.50".split(
    ", "
)
MENUS = "File, Edit, View, Insert, Format, Tools, Project, Debug, Window, Help".split(", ")


def some(rng: Random, words: list[str], fewest: int, most: int) -> list[str]:
    return rng.sample(words, rng.randint(fewest, most))


def sentences(rng: Random, most: int) -> str:
    return " ".join(sentence(rng) for _ in range(rng.randint(1, most)))
