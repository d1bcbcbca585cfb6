"""Fetches each follower's profile with PyGithub, and prints the number of rate limit points used to stderr.

Usage: pygithub_loop.py PORT [AVATAR_DIRECTORY]
"""

import sys
from pathlib import Path

import requests
from github import Auth, Github


def main(port: str, avatar_directory: str | None = None) -> None:
    github = Github(
        base_url=f"http://127.0.0.1:{port}",
        auth=Auth.Token("benchmark"),
        per_page=100,
        retry=None,
        seconds_between_requests=None,
    )
    session = requests.Session()
    for follower in github.get_user("mona").get_followers():
        print(follower.login, follower.name, follower.followers)
        if avatar_directory:
            response = session.get(follower.avatar_url, timeout=30)
            response.raise_for_status()
            Path(avatar_directory, follower.login).write_bytes(response.content)
    remaining_points, max_points = github.rate_limiting
    print(max_points - remaining_points, file=sys.stderr)


if __name__ == "__main__":
    main(*sys.argv[1:])
