name: Sam Okafor
summary: Harbour pilot in België.
salary: 71500
experience:
  - company: Kade BV
    position: Pilot
    start_date: 2019-03
    end_date: 2022-08
    highlights:
      - Guided 400 ships
  - company: Sluis NV
    position: Planner
    start_date: 2022-09
  - company: Secret Ltd
    position: Adviser
    start_date: 2024
    hidden: true
education:
  - institution: University of Ghent
    degree: MSc
    area: Nautical Science
    start_date: 2014
    end_date: 2018
talks:
  - title: Reading the tide
    event: PortConf
    date: 2023-05-02
